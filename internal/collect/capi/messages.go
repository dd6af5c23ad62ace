package capi

import "strings"

// This file holds every match on Cluster API's wording. Each is here because no field says the same.

// heldBecause extracts the reason from the message of a ScalingUp condition, or returns "".
func heldBecause(message string) string {
	_, reason, found := strings.Cut(message, "blocked because")
	if !found {
		return ""
	}
	return strings.Trim(reason, ":*\n ")
}
