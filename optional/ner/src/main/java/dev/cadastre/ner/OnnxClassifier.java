package dev.cadastre.ner;

import ai.onnxruntime.OnnxTensor;
import ai.onnxruntime.OrtEnvironment;
import ai.onnxruntime.OrtException;
import ai.onnxruntime.OrtLoggingLevel;
import ai.onnxruntime.OrtSession;
import dev.cadastre.core.error.CadastreException;
import dev.cadastre.core.error.ErrorCode;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Runs the model. Its session serves any thread, and lasts as long as the process. */
final class OnnxClassifier implements Classifier {
    private final OrtEnvironment environment = OrtEnvironment.getEnvironment(OrtLoggingLevel.ORT_LOGGING_LEVEL_FATAL);
    private final OrtSession session;
    private final long opening;
    private final long closing;

    OnnxClassifier(Path model, long opening, long closing) throws OrtException {
        this.opening = opening;
        this.closing = closing;
        environment.setTelemetry(false);
        try (OrtSession.SessionOptions options = new OrtSession.SessionOptions()) {
            // Idle threads would otherwise take the processor from those that read rows.
            options.addConfigEntry("session.intra_op.allow_spinning", "0");
            session = environment.createSession(model.toString(), options);
        }
    }

    @Override
    public float[][] classify(long[] pieces) {
        try {
            return scores(pieces);
        } catch (OrtException e) {
            // Its message may quote the input, so it is left out.
            throw new CadastreException(
                    ErrorCode.MODEL_FAILED,
                    "The NER model failed on a text (" + e.getCode() + ").",
                    "Export it again with a variable sequence length, as docs/recognisers.md describes.");
        }
    }

    float[][] scores(long[] pieces) throws OrtException {
        long[] framed = new long[pieces.length + 2];
        framed[0] = opening;
        System.arraycopy(pieces, 0, framed, 1, pieces.length);
        framed[framed.length - 1] = closing;
        Map<String, OnnxTensor> inputs = new HashMap<>();
        try {
            for (String name : session.getInputNames()) {
                long[] values = framed.clone();
                if (!name.equals("input_ids")) {
                    Arrays.fill(values, name.equals("attention_mask") ? 1 : 0);
                }
                inputs.put(name, OnnxTensor.createTensor(environment, new long[][] {values}));
            }
            try (OrtSession.Result result = session.run(inputs)) {
                if (result.get(0).getValue() instanceof float[][][] logits && logits[0].length == framed.length) {
                    return Arrays.copyOfRange(logits[0], 1, framed.length - 1);
                }
                throw new OrtException(OrtException.OrtErrorCode.ORT_INVALID_GRAPH, "No scores for each token.");
            }
        } finally {
            inputs.values().forEach(OnnxTensor::close);
        }
    }
}
