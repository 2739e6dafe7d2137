package dev.cadastre.core.detect;

import java.util.Set;

/**
 * A word or phrase of a name.
 *
 * @param phrase as the vocabulary spells it, so that a reason may quote it; empty when it is not in the vocabulary
 * @param lists the vocabulary's lists that hold it
 */
record Term(String phrase, Set<String> lists, int letters) {
    private static final int LONGEST_AFFIX = 3;

    boolean isIn(String list) {
        return lists.contains(list);
    }

    /** Short unknown words are mostly affixes, as in c_email and Email__c. */
    boolean isNeutral() {
        return isIn("neutral") || isIn("disguises") || (lists.isEmpty() && letters <= LONGEST_AFFIX);
    }
}
