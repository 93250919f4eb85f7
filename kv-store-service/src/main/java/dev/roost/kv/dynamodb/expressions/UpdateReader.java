package dev.roost.kv.dynamodb.expressions;

import dev.roost.kv.dynamodb.grammar.ExpressionParser.AssignmentContext;
import dev.roost.kv.dynamodb.grammar.ExpressionParser.ClauseContext;
import dev.roost.kv.dynamodb.grammar.ExpressionParser.OperandContext;
import dev.roost.kv.dynamodb.grammar.ExpressionParser.PathContext;
import dev.roost.kv.dynamodb.grammar.ExpressionParser.SumContext;
import dev.roost.kv.values.Item;
import dev.roost.kv.values.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Turns an update's parse tree into an {@link Update}. */
final class UpdateReader {
    private static final String IF_NOT_EXISTS = "if_not_exists";
    private static final String LIST_APPEND = "list_append";

    private final Reading reading;
    private final List<Update.Edit> edits = new ArrayList<>();

    private UpdateReader(Reading reading) {
        this.reading = reading;
    }

    static Update read(Reading reading) {
        UpdateReader reader = new UpdateReader(reading);
        Set<Update.Verb> seen = new HashSet<>();
        for (ClauseContext clause : reading.syntax.parser().update().clause()) {
            Update.Verb verb = Update.Verb.valueOf(clause.section.getText().toUpperCase(Locale.ROOT));
            if (!seen.add(verb)) {
                reading.note(
                        Reading.Fault.SECTION,
                        "The \"" + verb + "\" section can only be used once in an update expression;");
            }
            reader.clause(verb, clause);
        }
        Update update = new Update(reader.edits);
        reading.checkDisjoint(update.paths());
        return reading.finish(update);
    }

    /** Whether this names a function that only updates have. */
    static boolean knows(String function) {
        return function.equals(IF_NOT_EXISTS) || function.equals(LIST_APPEND);
    }

    private void clause(Update.Verb verb, ClauseContext clause) {
        for (AssignmentContext assignment : clause.assignment()) {
            edits.add(new Update.Edit(verb, reading.path(assignment.path()), sum(assignment.sum())));
        }
        List<PathContext> targets = clause.path();
        for (int i = 0; i < targets.size(); i++) {
            Path target = reading.path(targets.get(i));
            Operand operand = verb == Update.Verb.REMOVE
                    ? Reading.STAND_IN
                    : amount(verb, clause.VALUE(i).getText());
            edits.add(new Update.Edit(verb, target, operand));
        }
    }

    /** What ADD adds, or DELETE takes away. */
    private Operand amount(Update.Verb verb, String key) {
        Operand.Literal literal = reading.literal(key);
        String refused = switch (literal.value().type()) {
            case S -> "STRING";
            case N -> verb == Update.Verb.ADD ? null : "NUMBER";
            case B -> "BINARY";
            case BOOL -> "BOOLEAN";
            case NULL -> "NULL";
            case L -> "LIST";
            case M -> "MAP";
            case SS, NS, BS -> null;
        };
        if (refused != null) {
            reading.note(
                    Reading.Fault.OPERAND,
                    "Incorrect operand type for operator or function; operator: " + verb + ", operand type: " + refused
                            + ", typeSet: ALLOWED_FOR_" + verb + "_OPERAND");
        }
        return literal;
    }

    private Operand sum(SumContext context) {
        Operand left = operand(context.operand(0));
        if (context.sign == null) {
            return left;
        }
        Operand right = operand(context.operand(1));
        reading.countOperators(1);
        reading.checkTypes(context.sign.getText(), List.of(left, right), Value.Type.N);
        boolean plus = context.sign.getText().equals("+");
        return item -> {
            BigDecimal one = Update.expect(Value.Num.class, left.in(item)).value();
            BigDecimal other = Update.expect(Value.Num.class, right.in(item)).value();
            return new Value.Num(plus ? one.add(other) : one.subtract(other));
        };
    }

    private Operand operand(OperandContext context) {
        if (context.path() != null) {
            return reading.path(context.path());
        }
        if (context.VALUE() != null) {
            return reading.literal(context.VALUE().getText());
        }
        if (context.sum() != null) {
            if (context.sum().sign == null && context.sum().operand(0).sum() != null) {
                reading.note(Reading.Fault.PARENTHESES, Syntax.REDUNDANT);
            }
            return sum(context.sum());
        }
        List<Operand> operands = new ArrayList<>();
        for (OperandContext argument : context.operand()) {
            operands.add(operand(argument));
        }
        return call(context.function.getText(), operands);
    }

    private Operand call(String function, List<Operand> operands) {
        reading.countOperators(1);
        if (ConditionReader.knows(function)) {
            reading.note(
                    Reading.Fault.FUNCTION,
                    "The function is not allowed in an update expression; function: " + function);
        } else if (!knows(function)) {
            reading.noteUnknown(function);
        } else if (reading.checkCount(function, operands, 2)) {
            return function.equals(LIST_APPEND) ? listAppend(operands) : ifNotExists(operands.get(0), operands.get(1));
        }
        return Reading.STAND_IN;
    }

    private Operand ifNotExists(Operand path, Operand otherwise) {
        reading.checkIsPath(IF_NOT_EXISTS, path);
        return item -> {
            Value present = path.in(item);
            return present != null ? present : otherwise.in(item);
        };
    }

    private Operand listAppend(List<Operand> lists) {
        reading.checkTypes(LIST_APPEND, lists, Value.Type.L);
        return item -> {
            List<Value> both = new ArrayList<>();
            for (Operand list : lists) {
                both.addAll(Update.expect(Value.ListOf.class, list.in(item)).values());
            }
            // Each element takes a byte at least. Without this, nested calls could fill the heap.
            Item.checkSize(both.size());
            return new Value.ListOf(both);
        };
    }
}
