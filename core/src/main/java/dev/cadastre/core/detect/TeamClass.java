package dev.cadastre.core.detect;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import dev.cadastre.core.finding.Finding;
import dev.cadastre.core.governance.Classification;
import dev.cadastre.core.personal.Recogniser;
import dev.cadastre.core.personal.TeamRecognisers;
import dev.cadastre.core.personal.ValueClass;
import dev.cadastre.core.project.DetectSettings;
import dev.cadastre.core.project.Project;
import dev.cadastre.core.shape.Faults;
import dev.cadastre.core.shape.Scalars;
import dev.cadastre.core.text.Words;
import dev.cadastre.core.yaml.Node;
import java.util.ArrayList;
import java.util.List;

/** A class from cadastre.yaml, ready for use. */
public record TeamClass(ValueClass valueClass, List<Recogniser> recognisers, List<String> columns) {
    /** Throws at the first of the {@link #faults}. */
    public static List<TeamClass> allOf(Project project) {
        Faults faults = faultsIn(project);
        List<TeamClass> classes = project.detect().classes().stream()
                .map(written -> of(written, faults))
                .toList();
        if (!faults.isEmpty()) {
            Finding first = faults.findings().get(0);
            throw new CadastreException(ErrorCode.FILE_INVALID, first.place() + ": " + first.message(), first.remedy());
        }
        return classes;
    }

    /** A {@code file-invalid} for each pattern that cannot be used, and each level that is missing. */
    public static List<Finding> faults(Project project) {
        Faults faults = faultsIn(project);
        project.detect().classes().forEach(written -> of(written, faults));
        return faults.findings();
    }

    private static Faults faultsIn(Project project) {
        return new Faults(Project.fileNameIn(project.folder()), null);
    }

    private static TeamClass of(DetectSettings.TeamClass written, Faults faults) {
        Classification level = Scalars.asChoice(written.level(), Classification.values());
        if (level == null) {
            level = ValueClass.BUILT_IN.stream()
                    .filter(builtIn -> builtIn.name().equals(written.name()))
                    .map(ValueClass::level)
                    .findFirst()
                    .orElse(null);
        }
        if (level == null) {
            faults.add(
                    written.line(), written.name() + " has no level.", "Add level: internal, personal or sensitive.");
        }
        ValueClass valueClass = new ValueClass(written.name(), requireNonNullElse(level, Classification.SENSITIVE));
        List<Recogniser> recognisers = new ArrayList<>();
        for (Node.Scalar pattern : written.patterns()) {
            try {
                recognisers.add(
                        TeamRecognisers.pattern(valueClass, pattern.text().strip()));
            } catch (IllegalArgumentException e) {
                faults.add(
                        pattern.line(),
                        "The pattern " + Words.excerpt(pattern.text()) + " cannot be used.",
                        requireNonNull(e.getMessage()));
            }
        }
        if (!written.words().isEmpty()) {
            recognisers.add(TeamRecognisers.words(valueClass, written.words()));
        }
        return new TeamClass(valueClass, recognisers, written.columns());
    }
}
