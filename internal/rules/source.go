package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
)

var sourceNotReady = Rule{
	Code:     "SourceNotReady",
	Headline: "its chart cannot be fetched",
	Meaning:  "The release's chart is not to be had.",
	Detection: "The HelmChart, OCIRepository or ExternalArtifact is absent or not Ready, or lies in a namespace that the controller may not use. " +
		"It is followed to its repository, that one's credentials and index, and source-controller. The release's own copy of an error lags.",
	Action: "Repair the link that is named, or correct the release's reference to it.",
	Cases: Cases{
		Case[*facts.Release]{Need: needs.SourceReachable, Explain: func(f *Finding, r *facts.Release) {
			f.Say("%s takes its chart from namespace %s, and helm-controller runs with --no-cross-namespace-refs.", r.Ref, r.Settings.SourceNamespace)
			f.Await("%s to get a source in its own namespace", r.Ref)
			f.Edit(fmt.Sprintf("Create the source in namespace %s, and take the namespace out of the release's sourceRef or chartRef.", r.Ref.Namespace), r, "")
		}},
		Case[needs.Input]{Need: needs.HasSource, Explain: func(f *Finding, source needs.Input) {
			if controller := source.Of.SourceController; controller != nil {
				f.Say("%s cannot get its chart, because source-controller (%s) is down.", source.Of.Ref, controller.Ref.Full())
				f.Await("source-controller, which %s needs", source.Of.Ref)
				return
			}
			// What a source says of a repository that fails is only an echo of that.
			if f.hasDeeperCause && !source.State.OrZero().LacksVersion {
				f.Say("%s cannot get its chart.", source.Of.Ref)
				f.Await("the chart of %s", source.Of.Ref)
				return
			}
			explainInput(f, source, "its source")
			if fault := source.Of.DownloadFault; fault == facts.NoConnection || fault == facts.NoAnswer {
				f.Say("The source is Ready, and helm-controller cannot download it from source-controller.")
				f.Next("Check that source-controller runs, and that its Service, DNS and any NetworkPolicy let helm-controller reach it.", "")
				return
			}
			if links := source.Of.Upstream; len(links) > 1 && !f.hasDeeperCause {
				f.Say("That comes from %s.", links[1].Ref.Full())
				f.Next(cmp.Or(repositoryAdvice(links[0].Fault, links[1]), "Check the chart's name, path and version against what that holds."), f.Describe(links[1].Ref))
			} else if len(links) == 1 && links[0].Fault != facts.UnknownFault && !f.hasDeeperCause {
				f.Next(cmp.Or(repositoryAdvice(links[0].Fault, links[0]), checkReference), "")
			}
			if source.State.IsAbsent() || source.Ref.IsZero() {
				f.Next("Create the source, or correct spec.chartRef or spec.chart.", "")
				return
			}
			f.Look("Read the source's conditions and Events.", f.Describe(source.Ref))
		}},
	},
}

var upstreamMissing = Case[needs.Upstream]{
	Need: needs.Fetches,
	When: func(link needs.Upstream) bool { return link.Exists.IsAbsent() },
	Explain: func(f *Finding, link needs.Upstream) {
		f.Say("%s does not exist.", link.Ref.Full())
		if link.FoundIn == "" {
			f.Next(fmt.Sprintf("Create %s, or correct the sourceRef or chartRef that names it.", link.Ref.Full()), "")
			return
		}
		f.Say("Namespace %s has one of that name.", link.FoundIn)
		if link.Ref == link.Source {
			f.Edit("Name that namespace in spec.chartRef.", link.Of, fmt.Sprintf(`{"spec":{"chartRef":{"namespace":%q}}}`, link.FoundIn))
		} else if link.Source.Name == link.Of.Ref.Namespace+"-"+link.Of.Ref.Name {
			f.Edit("Name that namespace in the sourceRef.", link.Of, fmt.Sprintf(`{"spec":{"chart":{"spec":{"sourceRef":{"namespace":%q}}}}}`, link.FoundIn))
		} else {
			f.Next(fmt.Sprintf("Correct the sourceRef of %s, which must lie beside its source.", link.Source.Full()), "")
		}
	},
}

var credentialsMissing = Case[needs.Upstream]{
	Need: needs.Fetches,
	When: func(link needs.Upstream) bool { return link.HasCredentials.IsAbsent() },
	Explain: func(f *Finding, link needs.Upstream) {
		f.Say("%s takes its credentials from %s, which does not exist.", link.Ref, link.Credentials.Full())
		f.Next(fmt.Sprintf("Create %s, or correct spec.secretRef.", link.Credentials.Full()), "")
		refresh(f, "Then have it fetched again.", link)
	},
}

var upstreamSuspended = Case[needs.Upstream]{
	Need: needs.Fetches,
	When: func(link needs.Upstream) bool { return link.Suspended },
	Explain: func(f *Finding, link needs.Upstream) {
		f.Say("%s is suspended, so it fetches nothing new.", link.Ref.Full())
		f.Next("If the reason for suspending it has passed, resume it.", f.Patch(link.Ref, `{"spec":{"suspend":false}}`))
	},
}

var upstreamFails = Case[needs.Upstream]{
	Need: needs.Fetches,
	Explain: func(f *Finding, link needs.Upstream) {
		f.Say("%s fails: %s.", link.Ref.Full(), link.Ready.Message)
		advice := fmt.Sprintf("Check its address, and %s.", credentialsOf(link.SourceLink))
		if link.Fault == facts.NotFound {
			advice = checkReference
		}
		f.Next(cmp.Or(repositoryAdvice(link.Fault, link.SourceLink), advice), f.Describe(link.Ref))
		refresh(f, "Then have it fetched again.", link)
	},
}

const checkReference = "The server has no such thing. Check the source's URL, and the tag, version or branch that it asks for."

func credentialsOf(repository facts.SourceLink) string {
	if repository.Credentials.IsZero() {
		return "whether it needs credentials (spec.secretRef)"
	}
	return "the credentials in " + repository.Credentials.String()
}

// repositoryAdvice is empty unless the fault lies in reaching the repository, whatever is asked of it.
func repositoryAdvice(fault facts.Fault, repository facts.SourceLink) string {
	switch fault {
	case facts.BadCredentials, facts.Forbidden:
		return fmt.Sprintf("Access is refused. Check %s. Some servers answer a wrong path in the same way.", credentialsOf(repository))
	case facts.UntrustedCertificate:
		return "The server's certificate is not trusted. Renew it, or give the source its CA."
	case facts.NoConnection, facts.NoAnswer:
		return "Check its address, and that source-controller can reach it."
	case facts.ServerTrouble:
		return "The server is failing, or limits requests. Check it, or wait: Flux retries by itself."
	default:
		return ""
	}
}

var versionNotInIndex = Case[needs.Upstream]{
	Need: needs.HasVersion,
	Explain: func(f *Finding, link needs.Upstream) {
		f.Say("The index of %s last changed %s ago, and is fetched every %s. A version that is newer than that is not in it.",
			link.Ref.Full(), f.Age(link.Fetched), link.Interval)
		f.Cause.Message = "the chart or its version is not in the stored index"
		refresh(f, "Fetch the index now.", link)
		f.Next("If the version is still not found, correct the chart's name or version in the release.", "")
	},
}

func refresh(f *Finding, description string, link needs.Upstream) {
	f.Next(description, f.Annotate(link.Ref, "reconcile.fluxcd.io/requestedAt"))
}
