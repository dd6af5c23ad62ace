package capi

import (
	"regexp"
	"strings"
)

// This file holds every match on Cluster API's wording. Each is here because no field says the same.

// heldBecause extracts the reason from the message of a ScalingUp condition, or returns "".
func heldBecause(message string) string {
	_, reason, found := strings.Cut(message, "blocked because")
	if !found {
		return ""
	}
	return strings.Trim(reason, ":*\n ")
}

// hookBlocks is for newer versions of Cluster API, whose reason only says that a Cluster is being created or upgraded.
var hookBlocks = regexp.MustCompile(`(?i)\bhooks?\b.* blocking`)

// missingTemplate captures the kind of the first template that a message calls missing.
var missingTemplate = regexp.MustCompile(`(\w+Template)\b.*(?:does not exist|do not exist|not found)`)

// LacksTemplate reports whether a message says that some template does not exist.
func LacksTemplate(message string) bool { return missingTemplate.MatchString(message) }

// WebhookDown tells a webhook that could not be called from one that said no.
func WebhookDown(message string) bool { return strings.Contains(message, "failed calling webhook") }

func conversionFailed(err error) bool { return strings.Contains(err.Error(), "conversion webhook") }

// The reasons of the Events that the autoscaler leaves on a Pod that waits.
const (
	reasonDeclined = "NotTriggerScaleUp"
	reasonScaledUp = "TriggeredScaleUp"
)

// cloudController matches the names of the Pods that give Nodes their providerID.
var cloudController = regexp.MustCompile(`cloud-controller|cloud-provider|cloud-node-manager|\bk?ccm\b|\bcpi\b`)
