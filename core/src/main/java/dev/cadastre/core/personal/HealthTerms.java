package dev.cadastre.core.personal;

import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds conditions, medicines, diagnosis codes and blood groups. */
final class HealthTerms {
    private static final Phrases TERMS = Phrases.of("""
            diabetes,diabetic,hypertension,high blood pressure,asthma,epilepsy,hiv,tuberculosis,malaria,pneumonia,copd,
            migraine,dementia,alzheimer,alzheimers,parkinson's,multiple sclerosis,schizophrenia,bipolar disorder,autism,adhd,
            ptsd,anorexia,bulimia,anxiety disorder,depressive disorder,major depression,heart attack,heart failure,
            heart disease,kidney disease,renal failure,liver disease,myocardial infarction,atrial fibrillation,obesity,
            breast cancer,lung cancer,prostate cancer,skin cancer,colon cancer,chemotherapy,radiotherapy,dialysis,pregnant,
            miscarriage,syphilis,chlamydia,herpes,eczema,psoriasis,lupus,crohn's,hypothyroidism,influenza,sleep apnea,
            insulin,metformin,warfarin,levothyroxine,albuterol,prednisone,gabapentin,methadone,oxycodone,tramadol,fluoxetine,
            sertraline,citalopram,amlodipine,krebs,schwanger,diabète,asthme,enceinte,embarazada,hipertensión,
            bluthochdruck,herzinfarkt,schlaganfall,brustkrebs,lungenkrebs,epilepsie,demenz,migräne,lungenentzündung,
            schizophrenie,démence,pneumonie,infarctus,tuberculose,epilepsia,asma,demencia,migraña,neumonía,esquizofrenia,
            infarto,hipertensão,enxaqueca,grávida,ipertensione,epilessia,polmonite,suikerziekte,zwanger""");
    private static final Endings ENDINGS = new Endings(
            "itis emia aemia ectomy oscopy opathy sclerosis carcinoma sarcoma lymphoma melanoma cillin mycin statin prazole sartan azepam olol opril");
    /** The last is from the filler text "lorem ipsum". */
    private static final Set<String> NOT_MEDICAL = Set.of("academia", "bohemia", "debitis");
    /** These have other meanings, and count only beside a word of the clinic. */
    private static final Phrases AMBIGUOUS = Phrases.of(
            "cancer,depression,anxiety,stroke,tumor,tumour,fracture,infection,allergy,addiction,overdose,surgery,pregnancy,covid,aids,disability");

    private static final Phrases CLINIC = Phrases.of(
            "diagnosed,diagnosis,dx,icd,icd10,patient,suffers,suffering,treated,treatment,prescribed,symptoms,history of,hospital,doctor");
    private static final Pattern ICD_10 = Pattern.compile("[A-TV-Z]\\d\\d(\\.\\d[\\dA-Z]{0,3})?(?!\\w|[.-]\\d)");
    private static final Pattern BLOOD_GROUP =
            Pattern.compile("(?:AB|A|B|O) ?(?:[+-]|(?i:pos|neg)(?i:itive|ative)?)(?!\\w)");
    private static final Phrases BLOOD = Phrases.of("blood");

    private HealthTerms() {}

    static void find(Text text, List<Span> spans) {
        for (int token = 0; token < text.size(); token++) {
            int length = TERMS.lengthAt(text, token);
            if (length > 0 || hasMedicalEnding(text.word(token))) {
                spans.add(text.span(
                        ValueClass.HEALTH,
                        token,
                        token + Math.max(0, length - 1),
                        Span.Strength.LIKELY,
                        "a medical term"));
            } else if (AMBIGUOUS.startsAt(text, token)) {
                boolean clinical = CLINIC.occursIn(text, token - 6, token + 4);
                spans.add(text.span(
                        ValueClass.HEALTH,
                        token,
                        token,
                        clinical ? Span.Strength.LIKELY : Span.Strength.POSSIBLE,
                        "a medical term"));
            } else if (text.length(token) == 3 && text.hasDigit(token) && !text.isNumber(token)) {
                code(text, token, ICD_10, CLINIC, "an ICD-10 code", spans);
            } else if (text.length(token) <= 2 && text.isCapitals(token)) {
                code(text, token, BLOOD_GROUP, BLOOD, "a blood group", spans);
            }
        }
    }

    private static boolean hasMedicalEnding(String word) {
        return word.length() >= 6 && ENDINGS.end(word) && !NOT_MEDICAL.contains(word) && !Lexicon.isName(word);
    }

    private static void code(Text text, int token, Pattern pattern, Phrases cues, String form, List<Span> spans) {
        Matcher code = text.match(pattern, text.start(token));
        if (code == null) {
            return;
        }
        if (cues.precedes(text, token, 4)) {
            spans.add(new Span(ValueClass.HEALTH, code.start(), code.end(), Span.Strength.LIKELY, form));
        } else if (code.group().equals(text.value())
                && (code.group().contains(".")
                        || code.group().startsWith("O+")
                        || code.group().startsWith("O-")
                        || code.group().startsWith("AB"))) {
            // Without its dot a code could be a seat, and A+ could be a grade.
            spans.add(new Span(ValueClass.HEALTH, code.start(), code.end(), Span.Strength.POSSIBLE, form));
        }
    }
}
