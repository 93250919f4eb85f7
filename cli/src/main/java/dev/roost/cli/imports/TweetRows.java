package dev.roost.cli.imports;

import static dev.roost.cli.imports.Field.Type.ID;
import static dev.roost.cli.imports.Field.Type.OTHER;
import static dev.roost.cli.imports.Field.Type.TIME;
import static dev.roost.cli.imports.Field.Type.USER;

import dev.roost.cli.rows.BadRow;
import dev.roost.common.http.Codecs;
import dev.roost.common.ids.UserId;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What a file says of a tweet. */
final class TweetRows implements Function<Values, Item> {
    static final Field AUTHOR = Field.required("author", USER, "user account poster username screen_name handle");
    static final Field CREATED_AT = Field.required(
            "created_at",
            TIME,
            "created_at.$date created created_on creation_date posted_at published_at published timestamp timestamp_ms"
                    + " datetime date time ts");
    static final Field DATA = Field.optional("data", OTHER, "");

    private static final Field TEXT =
            Field.optional("text", OTHER, "full_text extended_tweet.full_text body content message tweet");
    private static final Field FULL_TEXT = Field.optional("full_text", OTHER, "extended_tweet.full_text");
    private static final Field EXTERNAL_ID = Field.optional("external_id", ID, "tweet_id post_id status_id id");
    private static final Field EDITED_AT = Field.optional("edited_at", TIME, "");
    private static final Field DELETED = Field.optional("deleted", OTHER, "is_deleted deleted_at");
    private static final Field MENTIONS = Field.optional("mentions", OTHER, "");
    private static final Target REPLY_TO = new Target(
            Field.optional(
                    "reply_to_author",
                    USER,
                    "reply_to_user in_reply_to_author in_reply_to_user in_reply_to_account parent_author parent_user"),
            Field.optional("reply_to_external_id", ID, "in_reply_to_status in_reply_to reply_to parent"));
    private static final Target RETWEET_OF = new Target(
            Field.optional(
                    "retweet_of_author",
                    USER,
                    "retweet_of_user retweet_author retweeted_user retweeted_status_user reblog_of_account"),
            Field.optional(
                    "retweet_of_external_id",
                    ID,
                    "retweet_external_id retweet_of retweeted_status reblog_of repost_of"));

    static final List<Field> FIELDS = List.of(
            AUTHOR,
            CREATED_AT,
            TEXT,
            FULL_TEXT,
            EXTERNAL_ID,
            MENTIONS,
            DATA,
            EDITED_AT,
            DELETED,
            REPLY_TO.author(),
            REPLY_TO.externalId(),
            RETWEET_OF.author(),
            RETWEET_OF.externalId());

    private final Consumer<String> notes;
    private boolean notedRetweet;
    private boolean notedAddressee;

    /** The two fields that name another tweet. */
    record Target(Field author, Field externalId) {
        @Nullable
        ObjectNode in(Values values) {
            UserId user = values.user(author);
            String id = values.externalId(externalId);
            if (user == null && id == null) {
                return null;
            }
            if (user == null || id == null) {
                throw BadRow.at(
                        values.line(),
                        "there is no " + (user == null ? author : externalId).name()
                                + ". Another tweet is named by both its author and its external id");
            }
            return Codecs.JSON.createObjectNode().put("author", user.value()).put("external_id", id);
        }
    }

    TweetRows(Consumer<String> notes) {
        this.notes = notes;
    }

    @Override
    public Item apply(Values values) {
        ObjectNode row = Codecs.JSON
                .createObjectNode()
                .putPOJO("author", values.user(AUTHOR))
                .put("created_at", values.time(CREATED_AT))
                .put("external_id", values.externalId(EXTERNAL_ID))
                .set("reply_to", parent(values))
                .set("retweet_of", RETWEET_OF.in(values));
        boolean textIsChosen = values.hints().columns.containsKey(TEXT.name());
        String text = values.text(!textIsChosen && values.has(FULL_TEXT) ? FULL_TEXT : TEXT);
        ObjectNode data = values.data(DATA);
        boolean deleted = values.flag(DELETED);
        if (row.hasNonNull("retweet_of")) {
            if (row.hasNonNull("reply_to")) {
                throw BadRow.at(values.line(), "is both a reply and a retweet");
            }
            noteContent(values, !text.isEmpty() || data != null);
        } else if (!deleted && text.isEmpty() && data == null) {
            throw BadRow.at(
                    values.line(),
                    "there is no text and no data"
                            + (values.names(TEXT) ? "" : ". Name the text with --columns text=NAME"));
        } else if (!deleted && !values.names(TEXT) && !values.typed() && !textIsChosen) {
            throw BadRow.fatal(
                    values.line(),
                    "no column is the text. Pass --columns text=NAME, or --columns text= if there is none");
        } else {
            row.put("text", text)
                    .putPOJO("mentions", values.users(MENTIONS))
                    .put("edited_at", values.time(EDITED_AT))
                    .set("data", data);
        }
        return Item.of(values, deleted ? row.put("deleted", true) : row);
    }

    /** Twitter gives a user and a null id for a tweet that only starts with their name. A missing column is a mistake. */
    private @Nullable ObjectNode parent(Values values) {
        if (!values.names(REPLY_TO.externalId()) || values.has(REPLY_TO.externalId())) {
            return REPLY_TO.in(values);
        }
        if (!notedAddressee && values.has(REPLY_TO.author())) {
            notedAddressee = true;
            notes.accept("Line " + values.line()
                    + " answers a user but no tweet, so it and later such rows are tweets of their own.");
        }
        return null;
    }

    private void noteContent(Values retweet, boolean hasContent) {
        if (hasContent && !notedRetweet) {
            notedRetweet = true;
            notes.accept("A retweet shows its original, so the text and data of line " + retweet.line()
                    + " and of later retweets are ignored.");
        }
    }
}
