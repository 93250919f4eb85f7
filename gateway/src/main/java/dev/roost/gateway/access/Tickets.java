package dev.roost.gateway.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jose.crypto.MACVerifier;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.roost.common.ids.UserId;
import java.text.ParseException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import org.springframework.security.core.token.Sha512DigestUtils;

/**
 * A browser's EventSource can send no header, so its credential must go in the URL. A ticket is fit for that: it opens
 * one user's stream, for a few minutes, and nothing else. Every gateway can check it, and none stores it.
 */
public final class Tickets {
    public static final String PARAMETER = "ticket";

    /** An API key never expires, so the stream that its ticket opens is given this long. */
    private static final Duration STREAM_FOR_A_KEY = Duration.ofHours(1);

    private static final String STREAM_ENDS = "ends";

    private final byte[] key;
    private final Duration lifetime;
    private final Clock clock;

    /** {@code url} is relative to the gateway. */
    public record Ticket(String ticket, String url, Instant expiresAt) {}

    Tickets(String internalToken, Duration lifetime, Clock clock) {
        key = Sha512DigestUtils.sha(("stream tickets\n" + internalToken).getBytes(UTF_8));
        this.lifetime = lifetime;
        this.clock = clock;
    }

    public Ticket issue(Caller caller, UserId user) {
        Instant now = clock.instant();
        Instant ends = caller instanceof Caller.User holder ? holder.expires() : now.plus(STREAM_FOR_A_KEY);
        Instant expires = Collections.min(List.of(ends, now.plus(lifetime))).truncatedTo(ChronoUnit.SECONDS);
        SignedJWT jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(user.value())
                        .claim("exp", expires.getEpochSecond())
                        .claim(STREAM_ENDS, ends.getEpochSecond())
                        .build());
        try {
            jwt.sign(new MACSigner(key));
        } catch (JOSEException e) {
            throw new IllegalStateException(e);
        }
        String ticket = jwt.serialize();
        String path = "/v1/users/" + user.value().replace("|", "%7C") + "/home/stream";
        return new Ticket(ticket, path + "?" + PARAMETER + "=" + ticket, expires);
    }

    /** The ticket's user, with no scope, who expires when the token that the ticket was issued to does. */
    public Caller identify(String ticket) {
        try {
            JWTClaimsSet claims = verified(ticket);
            if (!clock.instant().isBefore(claims.getExpirationTime().toInstant())) {
                throw Credentials.expired(PARAMETER);
            }
            return new Caller.User(
                    claims.getSubject(), Set.of(), Instant.ofEpochSecond(claims.getLongClaim(STREAM_ENDS)));
        } catch (ParseException e) {
            throw Credentials.unauthorized("the ticket was not issued by this Roost");
        }
    }

    private JWTClaimsSet verified(String ticket) throws ParseException {
        try {
            SignedJWT jwt = SignedJWT.parse(ticket);
            if (jwt.verify(new MACVerifier(key))) {
                return jwt.getJWTClaimsSet();
            }
        } catch (JOSEException | RuntimeException e) {
            throw new ParseException("malformed", 0);
        }
        throw new ParseException("wrongly signed", 0);
    }
}
