package dev.cadastre.core.model;

import dev.cadastre.core.text.Json;
import dev.cadastre.core.text.Tree;

/**
 * What {@code eval} measures, and {@code draft} must then use.
 *
 * @param revision empty when none is stated
 * @param promptHash of the prompt without any column in it
 */
public record ModelVersion(String name, String revision, String promptHash) {
    public Json.Members json() {
        return Json.object().with("model", name).with("revision", revision).with("prompt_hash", promptHash);
    }

    static ModelVersion of(Tree json) {
        return new ModelVersion(
                json.get("model").string(),
                json.get("revision").string(),
                json.get("prompt_hash").string());
    }

    @Override
    public String toString() {
        return name + (revision.isEmpty() ? "" : "@" + revision) + ", prompt " + promptHash;
    }
}
