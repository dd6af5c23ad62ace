package flux

import "cozy-diagnose/internal/facts"

// AwaitedIn returns the objects that a Kustomization's health check gave up on.
// kustomize-controller waits with helm-controller's library, and so in the same words.
func AwaitedIn(message string) []facts.Ref { return namedObjects(message) }
