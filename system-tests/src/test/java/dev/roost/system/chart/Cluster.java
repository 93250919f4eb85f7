package dev.roost.system.chart;

import static java.util.Objects.requireNonNull;

import dev.roost.embedded.Ports;
import dev.roost.embedded.PrivateFiles;
import dev.roost.system.support.Command;
import dev.roost.system.support.Tool;
import dev.roost.system.support.Wait;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A real API server and its etcd, on loopback, with the CRDs that ROOST_TEST_CRDS holds. No controller runs. */
final class Cluster implements AutoCloseable {
    private final Path folder;
    private final List<Process> processes = new ArrayList<>();

    Cluster(Path folder) throws IOException, GeneralSecurityException {
        String crds = requireNonNull(System.getenv("ROOST_TEST_CRDS"), "ROOST_TEST_CRDS must name a folder of CRDs");
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
        String etcd = "http://127.0.0.1:" + Ports.free();
        start(
                "etcd",
                "--data-dir=etcd",
                "--listen-client-urls=" + etcd,
                "--advertise-client-urls=" + etcd,
                "--listen-peer-urls=http://127.0.0.1:" + Ports.free());
        int port = Ports.free();
        writeCredentials(port);
        start(
                "kube-apiserver",
                "--etcd-servers=" + etcd,
                "--bind-address=127.0.0.1",
                "--advertise-address=127.0.0.1",
                "--secure-port=" + port,
                "--cert-dir=.",
                "--token-auth-file=tokens.csv",
                "--authorization-mode=RBAC",
                "--service-account-issuer=https://127.0.0.1",
                "--service-account-key-file=accounts.pem",
                "--service-account-signing-key-file=accounts.pem",
                "--service-cluster-ip-range=10.96.0.0/16",
                "--endpoint-reconciler-type=none");
        Wait.until("the API server listens", () -> Ports.accepts(Ports.LOOPBACK, port));
        Wait.until(
                "the API server is ready",
                () -> run("", "kubectl get --raw /readyz").status() == 0);
        run("", "kubectl create -f", crds).expect(0);
        run("", "kubectl wait --for=condition=Established --timeout=120s crd --all")
                .expect(0);
    }

    /** Runs helm or kubectl against this cluster and no other. {@code words} is split at spaces; the rest is not. */
    Command.Result run(String input, String words, String... arguments) {
        List<String> command = new ArrayList<>(List.of(words.split(" ")));
        command.addAll(List.of(arguments));
        return Tool.run(
                Map.of(
                        "HOME",
                        folder.toString(),
                        "KUBECONFIG",
                        folder.resolve("kubeconfig").toString()),
                input,
                command);
    }

    @Override
    public synchronized void close() {
        processes.forEach(process -> process.destroyForcibly().onExit().join());
    }

    private synchronized void start(String... command) throws IOException {
        processes.add(new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(command[0] + ".log").toFile())
                .start());
    }

    private void writeCredentials(int port) throws IOException, GeneralSecurityException {
        byte[] key = KeyPairGenerator.getInstance("RSA")
                .generateKeyPair()
                .getPrivate()
                .getEncoded();
        String pem = "-----BEGIN PRIVATE KEY-----\n%s\n-----END PRIVATE KEY-----\n";
        Files.writeString(
                folder.resolve("accounts.pem"),
                pem.formatted(Base64.getMimeEncoder().encodeToString(key)));
        String token = PrivateFiles.newSecret();
        PrivateFiles.write(folder.resolve("tokens.csv"), token + ",admin,admin,system:masters\n");
        PrivateFiles.write(folder.resolve("kubeconfig"), """
                apiVersion: v1
                kind: Config
                clusters: [{name: test, cluster: {server: "https://127.0.0.1:%d", certificate-authority: apiserver.crt}}]
                users: [{name: test, user: {token: "%s"}}]
                contexts: [{name: test, context: {cluster: test, user: test}}]
                current-context: test
                """.formatted(port, token));
    }
}
