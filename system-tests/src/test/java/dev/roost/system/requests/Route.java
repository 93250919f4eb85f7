package dev.roost.system.requests;

import dev.roost.system.support.Api;
import dev.roost.system.support.Request;
import dev.roost.system.support.Service;
import dev.roost.system.support.Stack;
import java.util.List;
import java.util.stream.Stream;

/** A route of a service, as a request that reaches it. A new route goes in here, and so meets every kind of bad request. */
record Route(Service service, String method, String path, boolean takesBody) {
    private static final String ID = "01ARZ3NDEKTSV4RRFFQ69G5FAV";

    /** These need no API key. DynamoDB's calls are signed instead. */
    private static final List<Route> OPEN = List.of(
            bare(Service.GATEWAY, "GET", "/livez"),
            bare(Service.GATEWAY, "GET", "/readyz"),
            bare(Service.GATEWAY, "GET", "/"),
            bare(Service.GATEWAY, "GET", "/console/shell/main.js"),
            bare(Service.GATEWAY, "GET", "/openapi.json"),
            bare(Service.GATEWAY, "GET", "/docs"),
            bare(Service.GATEWAY, "GET", "/docs/none.js"),
            withBody(Service.GATEWAY, "POST", "/"),
            bare(Service.GATEWAY, "GET", "/status"));

    static final List<Route> PUBLIC = List.of(
            bare(Service.GATEWAY, "GET", "/v1/admin/rollout"),
            bare(Service.GATEWAY, "GET", "/v1/admin/overview"),
            bare(Service.GATEWAY, "POST", "/v1/users/nobody/home/stream/tickets"),
            bare(Service.KV, "GET", "/v1/kv/tables"),
            withBody(Service.KV, "PUT", "/v1/kv/tables/unused"),
            bare(Service.KV, "GET", "/v1/kv/tables/unused"),
            bare(Service.KV, "DELETE", "/v1/kv/tables/unused"),
            bare(Service.KV, "GET", "/v1/kv/tables/unused/items"),
            bare(Service.KV, "GET", "/v1/kv/tables/unused/items/a"),
            withBody(Service.KV, "PUT", "/v1/kv/tables/unused/items/a"),
            bare(Service.KV, "DELETE", "/v1/kv/tables/unused/items/a"),
            bare(Service.KV, "GET", "/v1/kv/tables/unused/items/a/b"),
            withBody(Service.KV, "PUT", "/v1/kv/tables/unused/items/a/b"),
            bare(Service.KV, "DELETE", "/v1/kv/tables/unused/items/a/b"),
            bare(Service.KV, "GET", "/v1/kv/tables/unused/hot-keys"),
            bare(Service.KV, "GET", "/v1/kv/tables/unused/replicas/a"),
            withBody(Service.FANOUT, "POST", "/v1/users/nobody/tweets"),
            bare(Service.FANOUT, "DELETE", "/v1/users/nobody/tweets/" + ID),
            bare(Service.FANOUT, "PUT", "/v1/users/nobody/following/somebody"),
            bare(Service.FANOUT, "DELETE", "/v1/users/nobody/following/somebody"),
            withBody(Service.FANOUT, "PATCH", "/v1/users/nobody/tweets/" + ID),
            bare(Service.FANOUT, "PUT", "/v1/users/nobody/blocks/foe"),
            bare(Service.FANOUT, "DELETE", "/v1/users/nobody/blocks/foe"),
            bare(Service.FANOUT, "PUT", "/v1/users/nobody/mutes/foe"),
            bare(Service.FANOUT, "DELETE", "/v1/users/nobody/mutes/foe"),
            bare(Service.FANOUT, "PUT", "/v1/users/nobody/likes/" + ID),
            bare(Service.FANOUT, "DELETE", "/v1/users/nobody/likes/" + ID),
            bare(Service.FANOUT, "PUT", "/v1/users/nobody/retweets/" + ID),
            bare(Service.FANOUT, "DELETE", "/v1/users/nobody/retweets/" + ID),
            withBody(Service.FANOUT, "PUT", "/v1/users/nobody"),
            bare(Service.FANOUT, "PUT", "/v1/users/outcast/suspension"),
            bare(Service.FANOUT, "DELETE", "/v1/users/outcast/suspension"),
            bare(Service.FANOUT, "DELETE", "/v1/users/never-here"),
            bare(Service.FANOUT, "GET", "/v1/status"),
            withBody(Service.FANOUT, "PUT", "/v1/imports/" + ID + "/chunks/0"),
            withBody(Service.FANOUT, "PUT", "/v1/imports/" + ID),
            bare(Service.FANOUT, "GET", "/v1/imports/" + ID),
            bare(Service.FANOUT, "DELETE", "/v1/imports/" + ID),
            bare(Service.FANOUT, "PUT", "/v1/exports/" + ID),
            bare(Service.FANOUT, "GET", "/v1/exports/" + ID),
            bare(Service.FANOUT, "GET", "/v1/exports/" + ID + "/pages/0"),
            bare(Service.FANOUT, "DELETE", "/v1/exports/" + ID),
            bare(Service.FANOUT, "GET", "/v1/admin/ledger/readers"),
            bare(Service.FANOUT, "GET", "/v1/admin/ledger/users/nobody/home"),
            withBody(Service.FANOUT, "POST", "/v1/admin/rebuild"),
            bare(Service.FANOUT, "GET", "/v1/admin/rebuild"),
            bare(Service.FANOUT, "GET", "/v1/admin/jobs"),
            bare(Service.FANOUT, "POST", "/v1/admin/jobs/retry"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/home"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/tweets"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/followers"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/following"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/likes"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/notifications"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/blocks"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/mutes"),
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/relationships"),
            // A stream that opens has no end, so this one has a cursor that is refused.
            bare(Service.TIMELINE, "GET", "/v1/users/nobody/home/stream?after=never"),
            bare(Service.TIMELINE, "GET", "/v1/users"),
            bare(Service.TIMELINE, "GET", "/v1/events"),
            bare(Service.TIMELINE, "GET", "/v1/tweets"),
            bare(Service.TIMELINE, "GET", "/v1/tweets/" + ID + "/context"),
            bare(Service.TIMELINE, "GET", "/v1/tweets/" + ID + "/likes"),
            bare(Service.TIMELINE, "GET", "/v1/tweets/" + ID + "/retweets"),
            bare(Service.TIMELINE, "GET", "/v1/tweets/" + ID));

    static final List<Route> INTERNAL = List.of(
            bare(Service.FANOUT, "GET", "/internal/ready"),
            bare(Service.TIMELINE, "GET", "/internal/ready"),
            bare(Service.KV, "GET", "/internal/ready"),
            bare(Service.FANOUT, "GET", "/internal/vitals"),
            bare(Service.TIMELINE, "GET", "/internal/vitals"),
            bare(Service.KV, "GET", "/internal/vitals"),
            bare(Service.KV, "GET", "/internal/ring"),
            bare(Service.KV, "GET", "/internal/kv/tables"),
            withBody(Service.KV, "PUT", "/internal/kv/tables/unused"),
            bare(Service.KV, "DELETE", "/internal/kv/tables/unused"),
            withBody(Service.KV, "POST", "/internal/kv/write"),
            withBody(Service.KV, "POST", "/internal/kv/query"));

    static final List<Route> ALL =
            Stream.of(OPEN, PUBLIC, INTERNAL).flatMap(List::stream).toList();

    /** Whether it is a case of an OpenAPI path, such as <code>/v1/users/{user}</code>. */
    boolean fits(String anyMethod, String template) {
        return method.equalsIgnoreCase(anyMethod)
                && path.matches(template.replaceAll("\\{\\w+}", "[^/]+") + "(\\?.*)?");
    }

    Request request() {
        return Request.of(method, path);
    }

    /** The gateway for a public route, and else its service. */
    Api frontDoor(Stack stack) {
        return INTERNAL.contains(this) ? stack.inside(stack.instances(service).get(0)) : stack.api();
    }

    private static Route bare(Service service, String method, String path) {
        return new Route(service, method, path, false);
    }

    private static Route withBody(Service service, String method, String path) {
        return new Route(service, method, path, true);
    }
}
