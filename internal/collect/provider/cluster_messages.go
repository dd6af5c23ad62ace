package provider

import (
	"strings"
)

// This file holds the matches on the wording of control-plane and cluster-infrastructure providers.

// isRefusal tells a request that was turned down from a webhook that could not be called.
func isRefusal(message string) bool {
	return strings.Contains(message, "denied the request") || strings.Contains(message, "denied request") || strings.Contains(message, " is invalid: ")
}

// awaitsControlPlane knows the reasons of infrastructure that has yet to be given the control plane's address.
func awaitsControlPlane(reason string) bool {
	return strings.HasPrefix(reason, "WaitingForControlPlane") || reason == "MissingControlPlaneEndpoint"
}
