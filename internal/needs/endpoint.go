package needs

import (
	"fmt"
	"net"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
)

// Outdated lists where a frozen configuration differs from the live control plane. What is unread does not differ.
func Outdated(live facts.Endpoint, frozen facts.JoinConfig) (differences []string) {
	differs := func(format string, a ...any) { differences = append(differences, fmt.Sprintf(format, a...)) }
	host, port, _ := net.SplitHostPort(frozen.Host)
	service, hasService := live.Service.Get()
	viaService := hasService && (host == service.Host || strings.HasPrefix(host, service.Host+".") || slices.Contains(service.Addresses, host))
	switch {
	case host == "" || frozen.Host == live.Published:
	case viaService && len(service.Ports) > 0 && !slices.Contains(service.Ports, port):
		differs("its endpoint is %s, and the Service has no such port", frozen.Host)
	case !viaService && hasService:
		differs("its endpoint is %s, and the control plane is at %s", frozen.Host, service.Host)
	case live.Service.IsAbsent() && strings.Contains(host, ".svc"):
		differs("its endpoint is %s, and %s does not exist", frozen.Host, live.ServiceRef)
	case live.ServiceRef.IsZero() && live.Published != "" && !strings.Contains(host, ".svc"):
		differs("its endpoint is %s, and the Cluster's is %s", frozen.Host, live.Published)
	}
	if viaService && frozen.PinnedAddress != "" && len(service.Addresses) > 0 &&
		!slices.Contains(service.Addresses, frozen.PinnedAddress) {
		differs("it pins the Service address %s, which is now %s", frozen.PinnedAddress, service.Addresses[0])
	}
	ca, hasCA := live.CA.Get()
	if hasCA && len(frozen.CA) > 0 && !slices.ContainsFunc(frozen.CA, func(trusted string) bool { return slices.Contains(ca, trusted) }) {
		differs("it trusts another CA than the one in %s", live.CARef)
	}
	return differences
}

// Compared names what Outdated had both sides of.
func Compared(live facts.Endpoint, frozen facts.JoinConfig) []string {
	var checked []string
	if frozen.Host != "" && (live.Service.IsPresent() || frozen.Host == live.Published) {
		checked = append(checked, "endpoint")
	}
	if frozen.PinnedAddress != "" && live.Service.IsPresent() {
		checked = append(checked, "Service address")
	}
	if len(frozen.CA) > 0 && live.CA.IsPresent() {
		checked = append(checked, "CA")
	}
	return checked
}
