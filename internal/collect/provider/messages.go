package provider

import (
	"strings"
)

// This file holds the matches on the wording of control-plane and cluster-infrastructure providers.

// isRefusal reports whether a request was denied, as opposed to a webhook that could not be called.
func isRefusal(message string) bool {
	return strings.Contains(message, "denied the request") || strings.Contains(message, "denied request") || strings.Contains(message, " is invalid: ")
}

// awaitsControlPlane reports whether infrastructure is waiting for the control plane's address.
func awaitsControlPlane(reason string) bool {
	return strings.HasPrefix(reason, "WaitingForControlPlane") || reason == "MissingControlPlaneEndpoint"
}
