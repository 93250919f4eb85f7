package dev.roost.common.feed;

import static org.assertj.core.api.Assertions.assertThat;

import dev.roost.common.http.Codecs;
import dev.roost.common.ids.EventId;
import org.junit.jupiter.api.Test;

class ListsTest {
    @Test
    void listsAreStoredByTagAndThoseOfANewerReleaseAreCarriedAlong() {
        Lists read = Codecs.JSON.readValue("{\"?\":[7,[]]}", Lists.class);
        Lists changed = read.with(ListKind.TWEETS, listing -> listing.plus(EventId.firstAt(5)));

        assertThat(Codecs.JSON.valueToTree(changed).toString())
                .contains("\"?\":[7,[]]", "\"t\":[1,[[5,1,\"" + EventId.firstAt(5) + "\",[]]]]");
        assertThat(Codecs.BINARY.readValue(Codecs.BINARY.writeValueAsBytes(changed), Lists.class))
                .isEqualTo(changed);
    }
}
