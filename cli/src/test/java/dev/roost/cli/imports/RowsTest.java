package dev.roost.cli.imports;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.roost.cli.rows.BadRow;
import dev.roost.cli.rows.Lines;
import dev.roost.common.http.Codecs;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine;
import tools.jackson.databind.JsonNode;

class RowsTest {
    private static final String AT = "2024-01-31T18:30:05Z";
    private static final String HEADER = "author,created_at,text\n";

    private final List<String> notes = new ArrayList<>();

    /** In a form, AT stands for the time. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "author,created_at,text,external_id,mentions,data\nann,AT,hi,7,bob cy,\"{\"\"a\"\":1.50}\"\n",
                "\uFEFFOur posts\n\nID;User ID;Body;Timestamp;Mentions;Data\r\n7;ann;hi;1706725805;{bob,cy};\"{\"\"a\"\":1.50}\"\r\n",
                "text\tdata\tmentions\tdate\tauthor_id\tauthor\ttweet_id\tdeleted_at\nhi\t{\"a\":1.50}\t['bob', 'cy']\tAT\tann\tAnn B\t7\t\\N",
                "id, author, created_at, text, mentions, data\n# a remark\n7, ann, AT, \"hi\", \"bob,cy\", {\"a\":1.50}\n,,\n",
                "{\"author\":\"ann\",\"created_at\":\"AT\",\"text\":\"hi\",\"external_id\":7,\"mentions\":[\"bob\",\"cy\"],\"data\":{\"a\":1.50}}",
                "\n{\"id\":8,\"id_str\":\"7\",\"user\":{\"id_str\":\"ann\"},\"created_at\":1.706725805e9,\"full_text\":\"hi\","
                        + "\"in_reply_to_status_id\":null,\"mentions\":\"bob cy\",\"data\":\"{\\\"a\\\":1.50}\"}\r\n"
            })
    void everyFormGivesTheSameTweet(String form) {
        assertThat(tweets(form)).containsExactly(json("""
                {"author":"ann","created_at":"AT","external_id":"7","text":"hi","mentions":["bob","cy"],"data":{"a":1.50}}"""));
    }

    @Test
    void aChosenFieldMustBeInSomeRowOfJson() {
        String file = """
                {"author":"ann","created_at":"AT","text":"a","key":"1"}
                {"author":"ann","created_at":"AT","text":"b"}""";

        assertThat(tweets(file, "--columns", "external_id=key")).hasSize(2);
        assertThatThrownBy(() -> tweets(file, "--columns", "external_id=kye")).hasMessageContaining("\"kye\"");
    }

    @Test
    void textStaysAsItIs() {
        String file =
                "text,author,created_at\n#tag,ann,AT\n  two  blanks ,ann,AT\n\"a\r\n\n# b\r\"\"c\"\"\",ann,AT\nNULL,ann,AT\n"
                        + "\uFFFD\uD83C\uDFFF,ann,AT\n";

        assertThat(tweets(file).stream().map(row -> row.get("text").asString()))
                .containsExactly("#tag", "  two  blanks ", "a\r\n\n# b\r\"c\"", "NULL", "\uFFFD\uD83C\uDFFF");
    }

    @Test
    void repliesAndRetweetsNameTheirTweetFlatOrNested() {
        JsonNode bobs = json("{\"author\":\"bob\",\"external_id\":\"7\"}");
        List<JsonNode> flat = tweets("""
                author,created_at,text,in_reply_to_user_id,in_reply_to_status_id,retweet_of_author,retweet_of_external_id
                ann,AT,yes,bob,7,NULL,NULL
                ann,AT,RT @bob: hi,,,bob,7
                """);

        assertThat(flat.get(0).get("reply_to")).isEqualTo(bobs);
        assertThat(flat.get(1).get("retweet_of")).isEqualTo(bobs);
        assertThat(notes).anyMatch(note -> note.contains("line 3") && note.contains("ignored"));
        assertThat(tweets("""
                        {"author":"ann","created_at":"AT","text":"yes","reply_to":%1$s}
                        {"author":"ann","created_at":"AT","retweet_of":%1$s}""".formatted(bobs))).isEqualTo(flat);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "author,created_at,text,in_reply_to_user_id,in_reply_to_status_id\nann,AT,hi,bob,NULL\n",
                "{\"author\":\"ann\",\"created_at\":\"AT\",\"text\":\"hi\",\"in_reply_to_user_id\":\"bob\",\"in_reply_to_status_id\":null}"
            })
    void aRowThatAnswersAUserButNoTweetStandsAlone(String form) {
        assertThat(tweets(form)).isEqualTo(tweets(HEADER + "ann,AT,hi\n"));
        assertThat(notes).anyMatch(note -> note.contains("answers a user but no tweet"));
    }

    @Test
    void theFullTextWinsWhereThereIsOneUnlessAColumnIsChosen() {
        String table = "author,created_at,text,full_text\nann,AT,cut,whole\nann,AT,short,\nann,AT,brief,NULL\n";
        String streamed = """
                {"author":"ann","created_at":"AT","text":"cut","extended_tweet":{"full_text":"whole"}}""";

        assertThat(tweets(table)).map(row -> row.get("text").asString()).containsExactly("whole", "short", "brief");
        assertThat(tweets(streamed).get(0).get("text").asString()).isEqualTo("whole");
        assertThat(tweets(table, "--columns=text=text").get(0).get("text").asString())
                .isEqualTo("cut");
    }

    @Test
    void aRetweetMayHoldItsWholeOriginal() {
        JsonNode retweet = tweets("""
                {"user":{"id":1},"created_at":"AT","retweeted_status":{"id_str":"7","user":{"id_str":"bob"}}}""").get(0);

        assertThat(retweet.get("retweet_of")).isEqualTo(json("{\"author\":\"bob\",\"external_id\":\"7\"}"));
    }

    @ParameterizedTest
    @CsvSource({
        "1970-01-01 00:00:00,false",
        "1969-12-31T19:00:00-05:00,false",
        "0001-01-01T00:00:00Z,false",
        "0000-00-00 00:00:00,false",
        "2020-01-01,true"
    })
    void aZeroTimeDeletesNothing(String time, boolean deleted) {
        assertThat(tweets("author,created_at,text,deleted_at\nann,AT,hi," + time + "\n")
                        .get(0)
                        .has("deleted"))
                .isEqualTo(deleted);
    }

    @Test
    void nullsOfSqlDoNotJoinTheData() {
        assertThat(tweets("author,created_at,text,a,b,c\nann,AT,hi,\\N,NULL,NA\n", "--data-columns=a,b,c")
                        .get(0)
                        .get("data"))
                .isEqualTo(json("{\"c\":\"NA\"}"));
    }

    @Test
    void optionsNameColumnsAndGatherData() {
        assertThat(tweets("ann,x,hi,AT\n", "--no-header", "--columns=author=1,text=3,created_at=4"))
                .isEqualTo(tweets("who,said,created_at\nann,hi,AT\n", "--columns=author=who,text=said"));
        assertThat(tweets("author,created_at,text,lang,ip\nann,AT,hi,fr,x\n", "--data-columns=lang")
                        .get(0)
                        .get("data"))
                .isEqualTo(json("{\"lang\":\"fr\"}"));
        assertThat(notes).contains("\"ip\" is ignored.");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            ann,AT,hi                                            | line 1: no header names
            author,created_at,text,text~ann,AT,a,b               | line 1: the header has several
            author,date,time,text~ann,2024-01-31,18:30,hi        | line 1: the date and the time are in two
            author,created_at,text~ann,AT,one, two               | line 2: has 4 cells
            author,created_at,text~ann,AT,hi~bob,2024            | line 3: has 2 cells
            author,created_at,text~NULL,AT,hi                    | line 2: there is no author
            author,created_at,words~ann,AT,hi                    | --columns text=NAME
            author,created_at,words,data~ann,AT,hi,{}            | --columns text=NAME
            author,created_at,text~ann,2999-01-01T00:00Z,hi      | line 2: the created_at "2999-01-01T00:00Z" is in the future
            author,created_at,text,id~ann,AT,hi,1.15485E+18      | spreadsheet
            author,created_at,text,reply_to~ann,AT,hi,7          | line 2: there is no reply_to_author
            author,created_at,text,parent_user~ann,AT,hi,bob     | line 2: there is no reply_to_external_id
            author,created_at,text,data~ann,AT,hi,[1]            | line 2: data is not a JSON object
            author,created_at,text,deleted~ann,AT,hi,maybe       | neither true
            [{"author":"ann"}]                                   | jq
            {"author":"ann","created_at":"AT","text":"hi"}~{"aut | line 2: the line is not valid JSON
            {"author":"ann","created_at":"AT","text":1}          | is not a string
            """)
    void aRowThatCouldBeMisreadIsRefusedByItsLine(String file, String message) {
        assertThatThrownBy(() -> tweets(file.replace('~', '\n')))
                .isInstanceOf(BadRow.class)
                .hasMessageContaining(message);
    }

    @Test
    void bytesOfAnotherEncodingAreRefusedUnlessItIsNamed() {
        byte[] latin = (HEADER + "ann," + AT + ",caf\u00E9\n").getBytes(ISO_8859_1);

        assertThatThrownBy(() -> tweets(latin)).hasMessageContaining("line 2").hasMessageContaining("--encoding");
        assertThat(tweets(latin, "--encoding=windows-1252").get(0).get("text").asString())
                .isEqualTo("caf\u00E9");
    }

    @Test
    void otherColumnsJoinAProfileOnlyWhenAskedTo() {
        byte[] file = "id,name,password\nann,Ann,x\n".getBytes(UTF_8);

        assertThatThrownBy(() -> read(file, UserRows.FIELDS, UserRows::item)).hasMessageContaining("--data-columns");
        assertThat(read(file, UserRows.FIELDS, UserRows::item, "--data-columns=name"))
                .containsExactly(json("{\"id\":\"ann\",\"suspended\":false,\"data\":{\"name\":\"Ann\"}}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user,author,external_id\nann,bob,7\n",
                "id,tweet_id,tweet_author_id,user_id\n1,7,bob,ann\n",
                "{\"user\":\"ann\",\"tweet\":{\"author\":\"bob\",\"external_id\":\"7\"}}"
            })
    void everyFormGivesTheSameLike(String form) {
        assertThat(read(form.getBytes(UTF_8), LikeRows.FIELDS, LikeRows::item))
                .containsExactly(json("{\"user\":\"ann\",\"tweet\":{\"author\":\"bob\",\"external_id\":\"7\"}}"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "ann bob\n",
                "blocked_id,blocker_id\nbob,ann\n",
                "target_account_id,account_id\nbob,ann\n",
                "{\"blocked\":\"bob\",\"blocker\":\"ann\"}\n"
            })
    void everyFormGivesTheSameBlock(String form) {
        Lines lines = Lines.of(new ByteArrayInputStream(form.getBytes(UTF_8)), UTF_8);

        assertThat(new EdgeRows(lines, new EdgeHints(), ColumnNames.BLOCKS, notes::add, () -> {})
                        .next()
                        .row())
                .isEqualTo("ann bob");
    }

    private List<JsonNode> tweets(String file, String... flags) {
        return tweets(file.replace("AT", AT).getBytes(UTF_8), flags);
    }

    private List<JsonNode> tweets(byte[] file, String... flags) {
        return read(file, TweetRows.FIELDS, new TweetRows(notes::add), flags);
    }

    private List<JsonNode> read(byte[] file, List<Field> fields, Function<Values, Item> item, String... flags) {
        FieldHints hints = CommandLine.populateCommand(new FieldHints(), flags);
        Source<Item> items = Values.in(
                        Lines.of(new ByteArrayInputStream(file), hints.encoding), fields, hints, notes::add)
                .map(item);
        return Stream.generate(items::next)
                .takeWhile(Objects::nonNull)
                .map(each -> json(each.row()))
                .toList();
    }

    private static JsonNode json(String text) {
        return Codecs.JSON.readTree(text.replace("\"AT\"", '"' + AT + '"'));
    }
}
