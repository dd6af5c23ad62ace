package rules

import "cozy-diagnose/internal/facts"

const webhookKinds = "validatingwebhookconfigurations,mutatingwebhookconfigurations"

func (f refusal) explainWebhook() {
	service := f.Object
	configurations := f.Everywhere(f.target(), "get", webhookKinds)
	webhook, ifRemoved := "webhook "+f.Detail, "delete the configuration that it left behind."
	if crd := f.Definition; !crd.IsZero() {
		webhook, ifRemoved = "the conversion webhook of "+crd.String(), "change spec.conversion. "+keepCRD
		configurations = f.getField(crd, ".spec.conversion")
	}
	f.Say("%s fails: the API server cannot call %s.", f.r.Ref, webhook)
	f.inShort("%s %s", webhook, failsBy(f.r.Failure.Fault))
	switch {
	case f.OwnChart && f.r.Remediated.IsTrue():
		f.Reason("WebhookOfItsOwn")
		f.inShort("each attempt is undone before the chart's own webhook has started")
		f.Say("The chart itself brings that webhook and %s.", service)
		f.Say("Flux uninstalls or rolls back each attempt before the webhook has started.")
		const retry = `{"strategy":{"name":"RetryOnFailure","retryInterval":"30s"}}`
		f.Edit("Have Flux retry in place, so that the next attempt finds the webhook running.", f.r,
			`{"spec":{"install":`+retry+`,"upgrade":`+retry+`}}`)
	case len(f.Problems) > 0:
		f.Say("%s has no ready Pod.", service.Full())
	case f.Exists.IsAbsent():
		f.inShort("%s of %s does not exist", service, webhook)
		f.Say("%s does not exist.", service.Full())
		f.Next("Install the webhook again. If it was removed on purpose, "+ifRemoved, configurations)
	case f.r.Failure.Fault == facts.UntrustedCertificate:
		f.Say("It does not trust the webhook's certificate.")
		f.Next("Check that the certificate is current and names the Service, and that caBundle holds its CA.", configurations)
	case f.Answers:
		f.Say("The webhook has a ready Pod, so the fault is on the way to it.")
		f.Next("Check that the API server can reach its port, and the configured port, path and caBundle.", configurations)
	case f.Exists.IsPresent():
		f.Next("The webhook's Service exists. Check that ready Pods match its selector.", f.Describe(service))
	default:
		f.Next("Check that the webhook runs, at the Service or URL that its configuration names.", configurations)
	}
}
