package dev.roost.kv.dynamodb.wire;

import static java.util.Objects.requireNonNull;

import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A refusal in DynamoDB's words. Applications branch on its type and its message, so both are AWS's. */
public final class DynamoError extends RuntimeException {
    private static final long serialVersionUID = 1;
    private static final String VALIDATION = "ValidationException";
    private static final String INVALID = "One or more parameter values were invalid: ";

    private final String type;
    private final ObjectNode details = Json.object();

    public DynamoError(String type, String message) {
        super(message, null, false, false);
        this.type = type;
    }

    public static DynamoError validation(String message) {
        return new DynamoError(VALIDATION, message);
    }

    public static DynamoError invalid(String reason) {
        return validation(INVALID + reason);
    }

    /** For what DynamoDB takes and Roost does not. */
    public static DynamoError unsupported(String what) {
        return validation(what + " is not supported by Roost");
    }

    /** For a body that is not the JSON that the operation takes. */
    static DynamoError serialization(String message) {
        return new DynamoError("SerializationException", message);
    }

    static DynamoError notFound() {
        return new DynamoError("ResourceNotFoundException", "Requested resource not found");
    }

    public static DynamoError notFound(String kind, String name) {
        return new DynamoError(
                "ResourceNotFoundException", "Requested resource not found: " + kind + ": " + name + " not found");
    }

    public DynamoError with(String field, JsonNode detail) {
        details.set(field, detail);
        return this;
    }

    public boolean isValidation() {
        return type.equals(VALIDATION);
    }

    public String type() {
        return type;
    }

    public String message() {
        return requireNonNull(getMessage());
    }

    /** The fields of the reply besides its type and message. */
    public ObjectNode details() {
        return details.deepCopy();
    }

    public ObjectNode toJson() {
        String namespace = switch (type) {
            case VALIDATION -> "com.amazon.coral.validate";
            case "SerializationException", "UnknownOperationException", "AccessDeniedException" ->
                "com.amazon.coral.service";
            default -> "com.amazonaws.dynamodb.v20120810";
        };
        // The service model spells the field of a few errors with a capital, and some SDKs read no other.
        boolean capital =
                type.matches("Serialization.*|AccessDenied.*|Idempotent.*|Transaction(Canceled|InProgress).*");
        return details().put("__type", namespace + "#" + type).put(capital ? "Message" : "message", message());
    }
}
