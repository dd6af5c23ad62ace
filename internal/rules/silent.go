package rules

import (
	"fmt"
	"net"
	"slices"
	"strings"

	"cozy-diagnose/internal/facts"
)

var workerSilent = Rule{
	Code:    "WorkerSilent",
	Meaning: "The VM runs, the token is right and may request certificates, yet no kubelet has come. The fault is in the guest or its network.",
	Detection: "Every earlier link was read and holds, and the tenant has no Node and no open request for the Machine. The endpoint, " +
		"Service address and CA frozen into its bootstrap data and template are compared with the live ones.",
	Action: "If a frozen value is out of date, have the template and the Machines made again. Otherwise watch the guest's console for DNS, time sync and registry access.",
	Check: onChain(func(c *Case, t *facts.Tenant) (all []Observation) {
		alike := func(w *facts.Worker) string {
			return fmt.Sprint(w.Request.IsPresent(), outdated(t.Endpoint, w.Config.OrZero()))
		}
		for _, group := range cohorts(t, stageSilent, alike) {
			if !c.unmatchedTraffic(group.oldest()) {
				all = append(all, c.silence(group))
			}
		}
		return all
	}),
}

// unmatchedTraffic reports whether a kubelet that cannot be tied to a Machine has been heard from. Other findings tell that story.
func (c *Case) unmatchedTraffic(w *facts.Worker) bool {
	return len(c.strayRequests()) > 0 || slices.ContainsFunc(c.Tenant.StrayNodes, func(n facts.Node) bool { return !n.Created.Before(w.Created) })
}

func (c *Case) silence(group cohort) Observation {
	t, w := c.Tenant, group.oldest()
	config := w.Config.OrZero()
	request, issued := w.Request.Get()
	drift := outdated(t.Endpoint, config)
	summary := fmt.Sprintf("For %s, the VM runs and token %s is good, yet no kubelet has asked for a certificate.", group, config.Token.ID)
	if issued {
		summary = fmt.Sprintf("For %s, the kubelet was issued its certificate, and has registered no Node.", group)
	}
	if len(drift) > 0 {
		summary += " The bootstrap data is out of date: " + strings.Join(drift, "; ") + "."
	}
	o := c.observe(group, w.Ref, facts.Latest(w.Created, w.VM.OrZero().Since), true, "%s", summary)
	// Nobody could have joined before the token and its binding were there.
	o.Since = facts.Latest(o.Since, t.MayRequest.OrZero().Created, request.Created)
	if w.Bootstrap == facts.BootstrapTalos {
		o.Since = facts.Latest(o.Since, config.Token.Secret.OrZero().Written)
	}
	o.Awaited = fmt.Sprintf("%s to boot and join", group)
	for _, difference := range drift {
		o.saw(w.DataRef, "value", difference)
	}
	template, read := group.pool.Template.OrZero().Config.Get()
	templateDrift := outdated(t.Endpoint, template)
	for _, difference := range templateDrift {
		o.saw(group.pool.TemplateRef, "spec.template.spec.data", difference)
	}
	c.sawMachines(&o, group)
	if read && len(templateDrift) > 0 {
		ref := group.pool.TemplateRef
		o.next("The template is out of date and immutable. Remove it, and force an upgrade so that its Job writes it again.",
			c.kubectl(ref, "delete", ref.Type(), ref.Name)+" && "+c.reapply(group.pool))
	}
	if len(drift) > 0 {
		c.offerReplacement(&o, group, "Replace the Machines that never joined, since their bootstrap data is never rewritten.")
		return o
	}
	if checked := compared(t.Endpoint, config); len(checked) > 0 {
		o.saw(w.DataRef, "value", "still current: "+strings.Join(checked, ", "))
	}
	c.offerGuest(&o, w)
	return o
}

func (c *Case) offerGuest(o *Observation, w *facts.Worker) {
	console := ""
	if w.InfraRef.Kind == "KubevirtMachine" {
		console = c.Shell.Run("virtctl", w.Ref.Namespace, "console", w.InfraRef.Name)
	}
	o.next("Watch the guest's console for DNS failures, a wait for time sync (NTP), or a kubelet image that the registry does not serve.", console)
	if plane := c.Tenant.Cluster.OrZero().ControlPlaneRef; w.Bootstrap == facts.BootstrapTalos && plane.Kind == "KamajiControlPlane" {
		o.next(`Read the signer's log. "Certificate signed" for this worker shows that it boots and reaches the control plane.`,
			c.kubectl(plane, "logs", "-l", "kamaji.clastix.io/name="+plane.Name, "-c", "talos-csr-signer", "--tail=50"))
	}
}

// outdated lists where a frozen configuration differs from the live control plane. What is unread does not differ.
func outdated(live facts.Endpoint, frozen facts.JoinConfig) []string {
	var differences []string
	host, port, _ := net.SplitHostPort(frozen.Host)
	service, hasService := live.Service.Get()
	viaService := hasService && (host == service.Host || strings.HasPrefix(host, service.Host+".") || slices.Contains(service.Addresses, host))
	switch {
	case host == "" || frozen.Host == live.Published:
	case viaService && len(service.Ports) > 0 && !slices.Contains(service.Ports, port):
		differences = append(differences, fmt.Sprintf("its endpoint is %s, and the Service has no such port", frozen.Host))
	case !viaService && hasService:
		differences = append(differences, fmt.Sprintf("its endpoint is %s, and the control plane is at %s", frozen.Host, service.Host))
	case live.Service.IsAbsent() && strings.Contains(host, ".svc"):
		differences = append(differences, fmt.Sprintf("its endpoint is %s, and %s does not exist", frozen.Host, live.ServiceRef))
	case live.ServiceRef.IsZero() && live.Published != "" && !strings.Contains(host, ".svc"):
		differences = append(differences, fmt.Sprintf("its endpoint is %s, and the Cluster's is %s", frozen.Host, live.Published))
	}
	if viaService && frozen.PinnedAddress != "" && len(service.Addresses) > 0 && !slices.Contains(service.Addresses, frozen.PinnedAddress) {
		differences = append(differences, fmt.Sprintf("it pins the Service address %s, which is now %s", frozen.PinnedAddress, service.Addresses[0]))
	}
	ca, hasCA := live.CA.Get()
	if hasCA && len(frozen.CA) > 0 && !slices.ContainsFunc(frozen.CA, func(trusted string) bool { return slices.Contains(ca, trusted) }) {
		differences = append(differences, "it trusts another CA than the one in "+live.CARef.String())
	}
	return differences
}

func compared(live facts.Endpoint, frozen facts.JoinConfig) []string {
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
