import assert from "node:assert/strict";
import { test } from "node:test";
import { toInstant, toWallTime } from "../../web/console/zones.js";

process.env.TZ = "America/New_York";

test("a wall time is read in its own zone, not the device's", () => {
  assert.equal(toInstant("2027-03-01T10:00", "Asia/Shanghai"), "2027-03-01T02:00:00Z");
  assert.equal(toInstant("2027-03-01T00:00:30", "Asia/Kathmandu"), "2027-02-28T18:15:30Z");
  assert.equal(toWallTime("2027-02-28T16:00:00Z", "Asia/Shanghai"), "2027-03-01T00:00:00");
});

test("a time that the clocks skip is no instant", () => {
  assert.equal(toInstant("2027-03-14T02:30", "America/New_York"), null);
  assert.equal(toInstant("2011-12-30T12:00", "Pacific/Apia"), null);
  assert.equal(toInstant("soon", "UTC"), null);
});

test("a time that the clocks show twice is the first", () => {
  assert.equal(toInstant("2027-11-07T01:30", "America/New_York"), "2027-11-07T05:30:00Z");
  assert.equal(toInstant("2027-10-31T02:30", "Europe/Berlin"), "2027-10-31T00:30:00Z");
});

test("wall times survive the round trip all year", () => {
  for (const zone of [
    "Europe/London",
    "Australia/Lord_Howe",
    "Pacific/Kiritimati",
    "America/Santiago",
  ]) {
    for (let hour = 0; hour < 365 * 24; hour += 61) {
      const wallTime = toWallTime(Date.UTC(2027, 0, 1, hour), zone);
      assert.equal(toWallTime(toInstant(wallTime, zone), zone), wallTime, zone);
    }
  }
});
