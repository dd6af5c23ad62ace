package saved

import (
	"bytes"
	"strconv"
	"time"

	"github.com/go-json-experiment/json/jsontext"

	"cozy-diagnose/internal/source"
)

// pastEvents are the fields that say when something happened, as opposed to when it is due.
var pastEvents = map[string]bool{
	"creationTimestamp": true, "lastTransitionTime": true, "lastHeartbeatTime": true, "lastProbeTime": true,
	"lastUpdateTime": true, "lastUpdated": true, "firstTimestamp": true, "lastTimestamp": true, "eventTime": true,
	"startTime": true, "completionTime": true, "startedAt": true, "finishedAt": true,
	"firstDeployed": true, "lastDeployed": true,
}

// usersOwn are the fields whose contents a user chooses, even where a status embeds them.
var usersOwn = map[string]bool{
	"spec": true, "values": true, "data": true, "managedFields": true, "labels": true, "annotations": true,
}

func latestIn(top, metadata fields, kind source.Kind) time.Time {
	latest := later(timeOf(metadata.text("creationTimestamp")), latestInStatus(top["status"]))
	if due := timeOf(metadata.text("deletionTimestamp")); !due.IsZero() {
		grace, _ := strconv.ParseUint(string(metadata["deletionGracePeriodSeconds"]), 10, 32) // 0 if absent
		latest = later(latest, due.Add(-time.Duration(uint32(grace))*time.Second))
	}
	if kind.Name == source.Event.Name && (kind.Group == "" || kind.Group == "events.k8s.io") {
		for _, key := range [...]string{"firstTimestamp", "lastTimestamp", "eventTime"} {
			latest = later(latest, timeOf(top.text(key)))
		}
	}
	return latest
}

func latestInStatus(status jsontext.Value) time.Time {
	var latest time.Time
	if status == nil {
		return latest
	}
	decoder := jsontext.NewDecoder(bytes.NewBuffer(status))
	key := ""
	for {
		token, err := decoder.ReadToken()
		if err != nil {
			return latest
		}
		container, tokens := decoder.StackIndex(decoder.StackDepth())
		switch {
		case token.Kind() != '"' || container != '{':
		case tokens%2 == 1:
			if key = token.String(); usersOwn[key] && decoder.SkipValue() != nil {
				return latest
			}
		case pastEvents[key]:
			latest = later(latest, timeOf(token.String()))
		}
	}
}

// timeOf returns the zero time for anything but a timestamp.
func timeOf(value string) time.Time {
	at, _ := time.Parse(time.RFC3339, value)
	return at.UTC()
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}
