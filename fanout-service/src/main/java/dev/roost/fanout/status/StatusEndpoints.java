package dev.roost.fanout.status;

import dev.roost.common.retry.Deadline;
import dev.roost.common.service.Bodies;
import dev.roost.common.slo.Scorecard;
import dev.roost.fanout.ledger.LedgerClock;
import dev.roost.fanout.sql.Database;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestAttribute;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
record StatusEndpoints(StatusReader status, Database database, Scorecard scorecard) {
    @GetMapping("/v1/status")
    ResponseEntity<byte[]> status(@RequestAttribute Deadline deadline) {
        return Bodies.json(status.read(deadline));
    }

    @GetMapping(Scorecard.Freshness.PATH)
    ResponseEntity<byte[]> freshness() {
        return Bodies.json(scorecard.freshness());
    }

    @GetMapping("/internal/ready")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void ready(@RequestAttribute Deadline deadline) {
        database.read(deadline, LedgerClock::peek);
    }
}
