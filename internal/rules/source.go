package rules

import (
	"cmp"
	"fmt"
	"path"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var sourceNotReady = Rule{
	Code:     "SourceNotReady",
	Headline: "its chart cannot be fetched",
	Meaning:  "The release's chart cannot be fetched.",
	Detection: "Its source is absent or not Ready, or lies in a namespace that the controller may not use. " +
		"That is followed to its repository, credentials, index and source-controller, as the release's own error lags.",
	Action: "Repair the link that is named, or correct the release's reference to it.",
	Case: firstOf(
		on(needs.SourceReachable, func(f *Finding, r *facts.Release) {
			f.Say("%s takes its chart from namespace %s, and helm-controller runs with --no-cross-namespace-refs.", r.Ref, r.Source.Ref.Namespace)
			f.Await("%s to get a source in its own namespace", r.Ref)
			f.Edit(fmt.Sprintf("Create the source in namespace %s, and take the namespace out of the release's sourceRef or chartRef.", r.Ref.Namespace), r, "")
		}),
		on(needs.HasSource, func(f *Finding, source needs.Input) {
			if controller := source.Of.SourceController; controller != nil {
				f.Say("%s cannot get its chart, because source-controller (%s) is down.", source.Of.Ref, controller.Object.Full())
				f.Await("source-controller, which %s needs", source.Of.Ref)
				return
			}
			if f.hasDeeperCause {
				f.Say("%s cannot get its chart.", source.Of.Ref)
				f.Await("the chart of %s", source.Of.Ref)
				return
			}
			explainInput(f, source, "its source")
			if fault := source.Of.DownloadFault; fault == facts.NoConnection || fault == facts.NoAnswer {
				f.Say("The source is Ready, and helm-controller cannot download it from source-controller.")
				f.Advise("Check that source-controller runs, and that its Service, DNS and any NetworkPolicy let helm-controller reach it.")
				return
			}
			if source.State.IsAbsent() || source.Ref.IsZero() {
				f.Advise("Create the source, or correct spec.chartRef or spec.chart.")
				return
			}
			f.Look("Read the source's conditions and Events.", f.Describe(source.Ref))
		}),
	),
}

var upstreamFails = on(needs.Fetches, func(f *Finding, link needs.Upstream) {
	switch {
	case link.Missing:
		explainMissingSource(f, link)
	case link.LacksCredentials:
		f.Say("%s takes its credentials from %s, which does not exist.", link.Ref, link.Credentials.Full())
		f.Next("Create "+link.Credentials.Full()+", or correct spec.secretRef.", "")
		f.refresh("Then have it fetched again.", link.Ref)
	case link.InOtherShard():
		f.Say("%s exists, but its label %s differs from that of %s, whose source-controller cannot see it.",
			link.Ref.Full(), facts.LabelShard, link.First.Ref)
		label := facts.LabelShard + "=" + link.First.Shard
		if link.First.Shard == "" {
			label = facts.LabelShard + "-"
		}
		f.Next("Put it in the same shard, here and where it is defined. Charts of another shard then need a copy of their own.",
			f.Kubectl(link.Ref, "label", "--overwrite", link.Ref.Type(), link.Ref.Name, label))
		f.refresh("Then have the chart built again.", link.First.Ref)
	case link.Suspended:
		f.Say("%s is suspended, so it fetches nothing new.", link.Ref.Full())
		f.resume(link.Ref)
	case link.Fails():
		explainFailingSource(f, link)
	default:
		explainIndex(f, link)
	}
})

func explainMissingSource(f *Finding, link needs.Upstream) {
	f.Say("%s does not exist.", link.Ref.Full())
	if link.Of == nil || link.FoundIn == "" {
		f.Advise("Create it, or correct the spec.sourceRef or spec.chartRef that names it.")
		return
	}
	f.Say("Namespace %s has one of that name.", link.FoundIn)
	switch r, namespace := link.Of, fmt.Sprintf(`{"namespace":%q}`, link.FoundIn); {
	case link.Ref == link.First.Ref:
		f.Edit("Name that namespace in spec.chartRef.", r, `{"spec":{"chartRef":`+namespace+`}}`)
	case link.First.Ref.Name == r.Ref.Namespace+"-"+r.Ref.Name:
		f.Edit("Name that namespace in the sourceRef.", r, `{"spec":{"chart":{"spec":{"sourceRef":`+namespace+`}}}}`)
	default:
		f.Advise("Correct the sourceRef of %s, which must lie beside its source.", link.First.Ref.Full())
	}
}

func explainFailingSource(f *Finding, link needs.Upstream) {
	f.Say("%s fails: %s.", link.Ref.Full(), link.Ready.Message)
	// A HelmChart has no address of its own, and one that is built from Git or a bucket makes no request.
	server := link.SourceLink
	if !link.From.Ref.IsZero() && link.Ready.Reason != dependencyFailed {
		f.Say("It is made from %s.", link.From.Ref.Full())
		if link.From.Ref.Kind == "HelmRepository" {
			server = link.From
		}
	}
	if link.Chart != "" && path.Base(server.URL) == link.Chart && !link.Fault.MayPass() {
		f.Advise("Flux appends the chart's name to spec.url of %s, which ends in it already. Take it off there, unless that is meant.", server.Ref)
	}
	f.Next(cmp.Or(sourceAdvice.on(link.Ready.Text()), repositoryAdvice(link.Fault, server)), f.Describe(server.Ref))
	f.refresh("Then have it fetched again.", link.Ref)
}

func repositoryAdvice(fault facts.Fault, repository facts.SourceLink) string {
	credentials := "whether it needs credentials (spec.secretRef)"
	if !repository.Credentials.IsZero() {
		credentials = "the credentials in " + repository.Credentials.String()
	}
	switch fault {
	case facts.BadCredentials, facts.Forbidden:
		return "Access is refused. Check " + credentials + ". Some servers answer a wrong path in the same way."
	case facts.UntrustedCertificate:
		return "The server's certificate is not trusted. Renew it, or give the source its CA."
	case facts.NoConnection, facts.NoAnswer:
		return "Check its address, and that source-controller can reach it."
	case facts.ServerTrouble:
		return "The server is failing, or limits requests. Check it, or wait: Flux retries by itself."
	case facts.NotFound:
		return "The server has no such thing. Check the source's URL, and the tag, version or branch that it asks for."
	}
	return "Check its address, the name, path and version that are asked of it, and " + credentials + "."
}

// explainIndex is for a repository that works, and whose index lacks the chart or its version.
func explainIndex(f *Finding, link needs.Upstream) {
	if step := sourceAdvice.on(link.First.Ready.Text()); step != "" {
		f.Reason("ChartNotInIndex")
		f.inShort("the index has no chart named %s", link.First.Chart)
		f.Say("The index of %s has no chart named %s.", link.Ref.Full(), link.First.Chart)
		f.Next(step+" It takes no repository's name in front.", "")
		f.refresh("Or, if the chart is new, fetch the index now.", link.Ref)
		return
	}
	f.Say("The index of %s lacks the chart or its version. It last changed %s ago, and is fetched every %s.",
		link.Ref.Full(), f.Age(link.Fetched), link.Interval)
	f.Cause.Message = "the chart or its version is not in the stored index"
	f.refresh("Fetch the index now.", link.Ref)
	f.Advise("If the version is still not found, correct the chart's name or version in the release.")
}
