package dev.roost.fanout.profiles;

import dev.roost.common.feed.Event;
import dev.roost.common.feed.Profile;
import dev.roost.common.feed.User;
import dev.roost.common.http.Problem;
import dev.roost.common.ids.UserId;
import dev.roost.common.views.UserView;
import dev.roost.fanout.idempotency.Reply;
import dev.roost.fanout.idempotency.WriteRequests;
import dev.roost.fanout.json.JsonBody;
import dev.roost.fanout.ledger.Command;
import dev.roost.fanout.users.Users;
import jakarta.servlet.http.HttpServletRequest;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/v1/users/{user}")
record ProfileEndpoints(WriteRequests writes) {
    @PutMapping
    ResponseEntity<byte[]> describe(@PathVariable String user, HttpServletRequest request) {
        UserId id = UserId.parse(user, "user");
        return writes.answer(request, id, bytes -> {
            JsonBody body = new JsonBody(bytes, "data");
            if (!body.names("data")) {
                throw Problem.badRequest("invalid_field", "data must be a JSON object, or null to clear it");
            }
            return describe(new Profile(id, body.data()));
        });
    }

    @PutMapping("/suspension")
    ResponseEntity<byte[]> suspend(@PathVariable String user, HttpServletRequest request) {
        UserId id = UserId.parse(user, "user");
        return writes.answerAbout(request, id, body -> setSuspension(id, true));
    }

    @DeleteMapping("/suspension")
    ResponseEntity<byte[]> reinstate(@PathVariable String user, HttpServletRequest request) {
        UserId id = UserId.parse(user, "user");
        return writes.answerAbout(request, id, body -> setSuspension(id, false));
    }

    private static Command<Reply> describe(Profile profile) {
        return transaction -> {
            Users users = Users.load(transaction, profile.user());
            Profiles profiles = Profiles.of(transaction);
            return () -> {
                profiles.put(profile);
                return Reply.ok(UserView.of(users.get(profile.user()), profile));
            };
        };
    }

    private static Command<Reply> setSuspension(UserId id, boolean suspended) {
        return transaction -> {
            Users users = Users.load(transaction, id);
            return () -> {
                users.refuseIfErasing(id);
                if (users.get(id).active() == suspended) {
                    users.change(id, user -> user.with(suspended ? User.Standing.SUSPENDED : User.Standing.ACTIVE));
                    transaction.emit(new Event.Suspension(id, suspended));
                }
                return Reply.NO_CONTENT;
            };
        };
    }
}
