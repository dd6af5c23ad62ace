package capi

import "regexp"

// These match the kubelet's wording, and the names of the Pods that Nodes wait for.
var (
	networkNotReady = regexp.MustCompile(`(?i)NetworkPluginNotReady|NetworkReady=false|network (plugin|not ready|is not ready)|\bcni\b`)
	// Without its runtime a Node can run no network plugin, and may complain of both.
	runtimeNotReady = regexp.MustCompile(`PLEG is not healthy|container runtime is down|RuntimeReady=false`)
	cloudController = regexp.MustCompile(`cloud-controller|cloud-provider|cloud-node-manager|\bk?ccm\b|\bcpi\b`)
)
