package dev.roost.cli.feed;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.JOSEException;
import com.nimbusds.jose.JWSAlgorithm;
import com.nimbusds.jose.JWSHeader;
import com.nimbusds.jose.KeyLengthException;
import com.nimbusds.jose.crypto.MACSigner;
import com.nimbusds.jwt.JWTClaimsSet;
import com.nimbusds.jwt.SignedJWT;
import dev.roost.cli.Failure;
import dev.roost.cli.client.Output;
import dev.roost.cli.client.UserIdConverter;
import dev.roost.cli.stack.LocalStack;
import dev.roost.common.ids.UserId;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "token",
        description =
                "Print a JWT that acts for one user. It is signed with ROOST_JWT_SECRET, or else with the local stack's secret.")
public final class Token implements Callable<Integer> {
    private static final List<String> SCOPES =
            List.of("write:tweets", "write:reactions", "write:follows", "write:profile");

    @Spec
    CommandSpec spec;

    @Mixin
    Output output;

    @Parameters(paramLabel = "USER", converter = UserIdConverter.class, description = "The token's subject.")
    UserId user;

    @Option(
            names = "--scope",
            paramLabel = "SCOPE",
            split = ",",
            description = "What it may write. Without any, it only reads.")
    List<String> scopes = new ArrayList<>();

    @Option(names = "--write", description = "Give it every scope.")
    boolean write;

    @Option(names = "--minutes", paramLabel = "N", description = "How long it lasts (default: ${DEFAULT-VALUE}).")
    int minutes = 60;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The data folder of a running `roost up`. Default: " + LocalStack.DEFAULT_FOLDER + ".")
    @Nullable
    Path data;

    private record Result(String token, UserId user, List<String> scopes, String expiresAt) {}

    @Override
    public Integer call() throws JOSEException {
        if (!SCOPES.containsAll(scopes) || minutes < 1) {
            throw new ParameterException(
                    spec.commandLine(),
                    minutes < 1 ? "--minutes must be at least 1" : "--scope takes " + String.join(", ", SCOPES));
        }
        List<String> granted = write ? SCOPES : scopes;
        Instant expires =
                Clock.systemUTC().instant().plus(minutes, ChronoUnit.MINUTES).truncatedTo(ChronoUnit.SECONDS);
        SignedJWT jwt = new SignedJWT(
                new JWSHeader(JWSAlgorithm.HS256),
                new JWTClaimsSet.Builder()
                        .subject(user.value())
                        .claim("scope", String.join(" ", granted))
                        .claim("exp", expires.getEpochSecond())
                        .build());
        try {
            jwt.sign(new MACSigner(secret().strip().getBytes(UTF_8)));
        } catch (KeyLengthException e) {
            throw new Failure("ROOST_JWT_SECRET must be at least 32 bytes long.", e);
        }
        output.result(new Result(jwt.serialize(), user, granted, expires.toString()), jwt.serialize());
        return 0;
    }

    private String secret() {
        String given = System.getenv("ROOST_JWT_SECRET");
        return data == null && given != null && !given.isBlank()
                ? given
                : LocalStack.find(data).jwtSecret();
    }
}
