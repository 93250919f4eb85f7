package dev.roost.fanout.imports;

import static dev.roost.fanout.sql.Statements.column;

import dev.roost.common.feed.Ref;
import dev.roost.common.feed.Tweet;
import dev.roost.common.ids.EventId;
import dev.roost.fanout.ledger.Command;
import dev.roost.fanout.ledger.Transaction;
import dev.roost.fanout.sql.Database;
import dev.roost.fanout.sql.Statements;
import dev.roost.fanout.tweets.TweetSettings;
import dev.roost.fanout.tweets.Tweets;
import dev.roost.fanout.users.Users;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Adds some tweets, each of which comes after what it answers or retweets. */
final class TweetChunk implements Command<List<Outcome>> {
    /** Bounds the comparison of texts where a file gives many tweets one time. A repeat is found by its id anyway. */
    private static final int MOST_IN_A_MILLISECOND = 100;

    private final Pointees pointees;
    private final List<Tweet> drafts = new ArrayList<>();
    private final List<Outcome> leftOut = new ArrayList<>();

    TweetChunk(Database database, List<String> lines, Orphans orphans) {
        List<TweetRow> rows = lines.stream()
                .map(line -> TweetRow.parse(line, TweetSettings.WIDEST))
                .toList();
        pointees = new Pointees(database, rows.stream().flatMap(row -> Stream.ofNullable(row.target())));
        Set<TweetRow> posted = postedAlike(
                database, rows.stream().filter(TweetRow::isKnownByText).toList());
        for (TweetRow row : rows) {
            Tweet target = row.target() == null ? null : pointees.get(row.target());
            if (row.isKnownByText() && posted.contains(row)) {
                leftOut.add(Outcome.DUPLICATE);
            } else if (row.target() != null && target == null && (row.retweet() || orphans != Orphans.DETACH)) {
                leftOut.add(Outcome.ORPHAN);
            } else {
                Tweet draft = row.toTweet(target);
                drafts.add(draft);
                pointees.offer(draft);
            }
        }
    }

    /**
     * The rows whose author, time and text a tweet in the ledger has. A live post that was deleted or edited has lost its
     * text, and is known by its millisecond alone. Without text, data decides, in any order of its keys, unless it may hold
     * an exponent too large for {@code jsonb}.
     */
    private static Set<TweetRow> postedAlike(Database database, List<TweetRow> rows) {
        if (rows.isEmpty()) {
            return Set.of();
        }
        return Set.copyOf(database.query(
                database.deadline(),
                """
                select number from unnest(?::text[], ?::uuid[], ?::uuid[], ?::text[], ?::text[])
                  with ordinality r (who, since, until, said, shown, number)
                where exists (
                  select from (select * from tweets where author = who and id >= since and id < until limit ?) alike
                  where (not imported and (text is null or edit is not null)) or (text = said and case
                    when said <> '' then true
                    when regexp_replace(data || shown, '"([^"\\\\]|\\\\.)*"', '', 'g') ~* 'e[+-]*[0-9]{4}' then data = shown
                    else data::jsonb = shown::jsonb end))""",
                row -> rows.get((int) row.number("number") - 1),
                column(rows, TweetRow::author),
                column(rows, row -> EventId.firstAt(row.millis())),
                column(rows, row -> EventId.firstAt(row.millis() + 1)),
                column(rows, row -> row.draft().content().text()),
                column(rows, row -> row.draft().content().data()),
                MOST_IN_A_MILLISECOND));
    }

    @Override
    public Supplier<List<Outcome>> prepare(Transaction transaction) {
        Runnable check = pointees.prepareCheck(transaction);
        List<EventId> undone = undoneRetweets(transaction.reads());
        List<Supplier<Outcome>> additions = drafts.stream()
                .map(draft -> prepare(transaction, draft, undone))
                .toList();
        return () -> {
            check.run();
            List<Outcome> outcomes = new ArrayList<>(leftOut);
            additions.forEach(addition -> outcomes.add(addition.get()));
            return outcomes;
        };
    }

    /** The retweets that their users have also made live, under another id, and undone. */
    private List<EventId> undoneRetweets(Statements reads) {
        List<Tweet> retweets = drafts.stream()
                .filter(draft -> draft.live() && draft.retweetOf() != null)
                .toList();
        if (retweets.isEmpty()) {
            return List.of();
        }
        return reads.query(
                """
                select draft from unnest(?::uuid[], ?::uuid[], ?::text[]) wanted (draft, what, who),
                  lateral (select 1 from tweets where retweet_of = what and author = who and text is null and not imported limit 1) t""",
                row -> row.id("draft"),
                column(retweets, Tweet::id),
                column(retweets, Tweet::shows),
                column(retweets, Tweet::author));
    }

    private static Supplier<Outcome> prepare(Transaction transaction, Tweet draft, List<EventId> undone) {
        Tweets.loadFor(transaction, draft);
        Tweets tweets = Tweets.load(transaction, draft.id());
        Ref target = draft.parent() == null
                ? draft.retweetOf()
                : new Ref(draft.parent().id(), draft.parent().author());
        Supplier<Outcome> admission = Admission.prepare(transaction, draft.author(), target, draft.retweetOf() != null);
        return () -> {
            if (tweets.find(draft.id()).isPresent()
                    || undone.contains(draft.id())
                    || tweets.twinOf(namesOf(draft)).isPresent()) {
                return Outcome.DUPLICATE;
            }
            Outcome outcome = admission.get();
            // What is left of a deleted tweet shows nobody anything, and holds its conversation together.
            boolean trace = !draft.live()
                    && outcome != Outcome.ORPHAN
                    && !Users.load(transaction).isErasing(draft.author());
            if (outcome != Outcome.IMPORTED && !trace) {
                if (outcome == Outcome.BLOCKED && draft.parent() != null) {
                    // Others' replies below it cross no block, and need its place in the conversation.
                    transaction.clock().admitPast(draft.id());
                    tweets.add(new Tweet(
                            draft.id(),
                            draft.author(),
                            null,
                            List.of(),
                            draft.externalId(),
                            draft.parent(),
                            null,
                            true));
                }
                return outcome;
            }
            transaction.clock().admitPast(draft.id());
            tweets.add(draft);
            return Outcome.IMPORTED;
        };
    }

    /** An undone retweet is no twin of the one that took its place. */
    private static Tweet namesOf(Tweet draft) {
        return draft.live()
                ? draft
                : new Tweet(draft.id(), draft.author(), null, List.of(), draft.externalId(), null, null, true);
    }
}
