package rules_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"cozy-diagnose/internal/cause"
	"cozy-diagnose/internal/facts"
	"cozy-diagnose/internal/needs"
	"cozy-diagnose/internal/report"
	"cozy-diagnose/internal/rules"
)

var releaseNow = time.Date(2026, time.March, 12, 10, 0, 0, 0, time.UTC)

func appRef(kind, name string) facts.Ref {
	return facts.Ref{ClusterID: facts.Management, Kind: kind, Namespace: "apps", Name: name}
}

func releaseWith(edit func(*facts.Release)) *facts.Release {
	action := facts.Action{Name: "install", Timeout: 5 * time.Minute}
	r := &facts.Release{
		Ref: appRef("HelmRelease", "app"), HelmName: "app", TargetNamespace: "apps", StorageNamespace: "helm", Install: action, Upgrade: action,
		Unsettled: &facts.Unsettled{EverDeployed: true},
	}
	edit(r)
	return r
}

func needOf[T any](key needs.Key[T], object facts.Ref, fact T) *cause.Need {
	return &cause.Need{ID: cause.ID{Object: object, Aspect: key.Aspect}, Unmet: true, Fact: fact, Evidence: facts.Evidence{Object: object, Message: "its word"}}
}

// releaseCase is a need, perhaps with a detail beneath it, and words that its code, reason, summary and steps must have.
type releaseCase struct {
	needs []*cause.Need
	want  []string
}

func saying(need *cause.Need, want ...string) releaseCase {
	return releaseCase{[]*cause.Need{need}, want}
}

func checkReleaseCases(t *testing.T, sentences ...releaseCase) {
	t.Helper()
	for _, match := range sentences {
		context := rules.Context{Entry: &facts.Entry{}, Now: releaseNow}
		f := rules.Table.Explain(cause.Result{Need: match.needs[0], Path: match.needs[1:], Severity: report.Error}, context)
		result := fmt.Sprintf("%s/%s %s %v", f.Code, f.Cause.Reason, f.Summary, f.NextSteps)
		for _, want := range match.want {
			if unwanted, is := strings.CutPrefix(want, "!"); is {
				assert.NotContains(t, result, unwanted)
			} else {
				assert.Contains(t, result, want)
			}
		}
	}
}

func TestEachRefusalHasItsOwnRemedy(t *testing.T) {
	failed := func(kind facts.FailureKind, refusal facts.Refusal, edits ...func(*facts.Release)) *cause.Need {
		refusal.ClusterID = facts.Management
		r := releaseWith(func(r *facts.Release) { r.Failure = &facts.Failure{Kind: kind, Message: "the error", Refusal: refusal} })
		for _, edit := range edits {
			edit(r)
		}
		return needOf(needs.Succeeded, r.Ref, r)
	}
	refused := func(refusal facts.Refusal, edits ...func(*facts.Release)) *cause.Need {
		return failed(facts.FailedApplying, refusal, edits...)
	}
	present, absent := facts.Known(struct{}{}), facts.Absent[struct{}]()
	namespace := func(name string) facts.Refusal {
		return facts.Refusal{Kind: facts.MissingNamespace, Object: facts.Ref{ClusterID: facts.Management, Kind: "Namespace", Name: name}}
	}
	crd, settings, service, account := appRef("CustomResourceDefinition", "gears.example.org"), appRef("ConfigMap", "settings"), appRef("Service", "hook"), appRef("ServiceAccount", "deployer")
	checkReleaseCases(t,
		saying(refused(facts.Refusal{}), "ApplyRejected/", "the error", "Change the values"),
		saying(refused(facts.Refusal{Kind: facts.RemovedAPI, APIKind: "Gear"}), "/APIRemoved", "holds a Gear", "mapkubeapis", "!Change the values"),
		saying(refused(facts.Refusal{Kind: facts.MissingAPI, APIVersion: "example.org/v1"}), "/APIMissing", "Install its CRD"),
		saying(refused(facts.Refusal{Kind: facts.MissingAPI, APIVersion: "policy/v1beta1"}), "this version of Kubernetes"),
		saying(refused(facts.Refusal{Kind: facts.MissingAPI, Object: crd, Exists: present, OwnChart: true}), "without that version", "CreateReplace"),
		saying(refused(facts.Refusal{Kind: facts.OutdatedCRD, Object: crd, OwnChart: true}), "/CRDOutdated", `{"crds":"CreateReplace"}`),
		saying(refused(facts.Refusal{Kind: facts.OutdatedCRD, Object: crd}), "Upgrade whatever installs", "!patch"),
		saying(refused(facts.Refusal{Kind: facts.AgainstSchema, Object: crd}), "a value that the CRD allows", "!CreateReplace"),
		saying(refused(facts.Refusal{Kind: facts.NotOwned, Object: settings}), "patch configmap settings", "overwrites"),
		saying(refused(facts.Refusal{Kind: facts.NotOwned, Object: settings}, func(r *facts.Release) { r.Settings.KeepsOwners = true }), `"disableTakeOwnership":false`),
		saying(refused(facts.Refusal{Kind: facts.NotOwned, Object: settings, Detail: "other"}), "belongs to Helm release other", "!patch"),
		saying(refused(namespace("apps")), "spec.targetNamespace", "kubectl create namespace apps"),
		saying(refused(namespace("helm")), "spec.storageNamespace"),
		saying(refused(namespace("apps"), func(r *facts.Release) { r.Failure.Refusal.Cure = "it exists now" }), "is over: it exists now", "!create namespace"),
		saying(refused(facts.Refusal{Kind: facts.RecordTooLarge}), ".helmignore"),
		saying(refused(facts.Refusal{Kind: facts.NotPermitted, Object: account, Exists: absent}), "does not exist", "create serviceaccount deployer"),
		saying(refused(facts.Refusal{Kind: facts.NotPermitted, Object: account, Exists: present}), "lacks a permission", "auth can-i", "!create serviceaccount"),
		saying(refused(facts.Refusal{Kind: facts.OverQuota}), "-n apps describe resourcequotas"),
		saying(refused(facts.Refusal{Kind: facts.WebhookUnreachable, Object: service, Answers: true}), "caBundle", "!webhook runs"),
		saying(refused(facts.Refusal{Kind: facts.WebhookUnreachable, Object: service, Exists: absent}), "Service apps/hook does not exist"),
		saying(refused(facts.Refusal{Kind: facts.WebhookUnreachable, Object: service, OwnChart: true}, func(r *facts.Release) { r.Remediated.Status = "True" }), "/WebhookOfItsOwn", "RetryOnFailure"),
		saying(refused(facts.Refusal{Kind: facts.StrategyLeftOver, Object: appRef("Deployment", "web")}), `"rollingUpdate":null`),
		saying(failed(facts.FailedOtherwise, facts.Refusal{Kind: facts.ForceWithServerSideApply}), "ReleaseFailed/", `{"force":null}`),
		saying(failed(facts.FailedOtherwise, facts.Refusal{}, func(r *facts.Release) { r.Stalled.Status = "True" }), "has failed: the error", "--reset --timeout=6m0s"),
		saying(failed(facts.FailedRendering, facts.Refusal{}), "RenderFailed/", "does not render"),
		saying(failed(facts.FailedOnImmutableField, facts.Refusal{Object: appRef("Job", "seed")}), "ImmutableField/", "delete job seed"),
		saying(failed(facts.FailedOnImmutableField, facts.Refusal{Object: appRef("PersistentVolumeClaim", "data")}), "not safe", "!delete"),
		saying(failed(facts.FailedInPreHook, facts.Refusal{}), "HookFailed/", "A hook of"),
	)
}

func TestTheDeepestDetailGivesTheCauseAndTheFirstStep(t *testing.T) {
	web, r := appRef("Deployment", "web"), releaseWith(func(*facts.Release) {})
	problem := func(ref facts.Ref, reason string, causes ...*facts.Problem) *facts.Problem {
		return &facts.Problem{
			Object: ref, Reason: reason, Summary: ref.Kind + " is at fault.", Causes: causes,
			Evidence: []facts.Evidence{{Object: ref, Field: "status", Message: "its word"}},
			Steps:    []facts.Step{{Description: "Mend " + ref.Name + ".", Target: ref, Kubectl: []string{"describe", ref.Name}}},
		}
	}
	detail := func(p *facts.Problem) *cause.Need {
		need := needOf(needs.Works, p.Object, p)
		need.Evidence = p.Statement()
		return need
	}
	claim := problem(appRef("PersistentVolumeClaim", "data"), "ClaimPending")
	pod := problem(appRef("Pod", "pod"), "Unschedulable", claim)
	workload := problem(web, "Unavailable", pod)
	awaited := needOf(needs.Current, web, needs.Awaited{By: r, Object: facts.Object{Ref: web, Problem: workload}})
	stopped := detail(facts.Controller{Ref: web, Problem: workload}.Stopped())
	checkReleaseCases(t,
		releaseCase{[]*cause.Need{awaited, stopped, detail(workload)}, []string{"should act on it, is down", "[{Mend web."}},
		releaseCase{[]*cause.Need{awaited, detail(workload), detail(pod), detail(claim)}, []string{
			"WorkloadNotReady/ClaimPending", "Deployment web is not ready.", "PersistentVolumeClaim is at fault.",
			"[{Mend data. kubectl -n apps describe data}",
		}},
		releaseCase{[]*cause.Need{awaited, detail(workload), detail(pod)}, []string{
			"WorkloadNotReady/Unschedulable", "Pod is at fault.", "[{Mend pod.", "!Mend data",
		}},
	)
}

func TestWhatIsSaidOfARelease(t *testing.T) {
	plain, chart := releaseWith(func(*facts.Release) {}), appRef("HelmChart", "apps-app")
	app := plain.Ref
	stalled := func(reason string, recovered bool, edit func(*facts.Release)) *cause.Need {
		r := releaseWith(edit)
		r.Stalled, r.Failure = facts.Condition{Status: "True", Reason: reason}, &facts.Failure{}
		return needOf(needs.Released, app, &needs.Release{Release: r, Recovered: recovered})
	}
	source := needOf(needs.HasSource, chart, needs.Input{Of: plain, Input: facts.Input{Ref: chart}})
	upstream := func(link facts.SourceLink, want ...string) releaseCase {
		link.Ref = appRef("HelmRepository", "charts")
		return releaseCase{[]*cause.Need{source, needOf(needs.Fetches, link.Ref, needs.Upstream{SourceLink: link, First: facts.SourceLink{Ref: chart}, Of: plain})}, append(want, "SourceNotReady/")}
	}
	awaited := func(a needs.Awaited, edit func(*facts.Release)) *cause.Need {
		a.Ref, a.By = appRef("Service", "web"), releaseWith(edit)
		return needOf(needs.Current, a.Ref, a)
	}
	record := func(status string) *facts.Release {
		newest := facts.Known(facts.Record{Ref: appRef("Secret", "record"), Status: status})
		return releaseWith(func(r *facts.Release) { r.Helm = &facts.HelmState{Newest: newest} })
	}
	unaddressed := needs.Awaited{Object: facts.Object{Problem: &facts.Problem{Reason: facts.ReasonLoadBalancerPending}}}
	checkReleaseCases(t,
		saying(stalled("RetriesExceeded", false, func(*facts.Release) {}), "RetriesExhausted/", "Once the cause is cleared", "!recovered"),
		saying(stalled("RetriesExceeded", true, func(*facts.Release) {}), "has since recovered", "--reset"),
		saying(stalled("RetriesExceeded", true, func(r *facts.Release) { r.Suspended = true }), `{"suspend":false}}'} {Only this`),
		saying(stalled("RetriesExceeded", true, func(r *facts.Release) { r.DeletedAt = releaseNow }), "!flux"),
		saying(stalled("MissingRollbackTarget", false, func(*facts.Release) {}), "MissingRollbackTarget/", "--force --reset"),
		saying(stalled("Novel", false, func(*facts.Release) {}), "WaitUnexplained/"),
		saying(needOf(needs.Key[int]{Aspect: "Novel"}, app, 0), "WaitUnexplained/", "no rule explains why", "its word"),
		saying(needOf(needs.Resumed, app, plain), "ReleaseSuspended/", "not Ready"),
		saying(needOf(needs.Served, app, releaseWith(func(r *facts.Release) {
			r.Controller = facts.Known(&facts.FluxController{Controller: facts.Controller{Ref: appRef("Deployment", "flux")}, Container: "helm", Running: true})
		})),
			"ReleaseNotReconciled/", "logs deployment/flux -c helm"),
		saying(needOf(needs.SoleWriter, app, releaseWith(func(r *facts.Release) { r.Rivals = []facts.Ref{appRef("HelmRelease", "twin")} })), "ReleaseNameConflict/", "patch helmrelease twin", "uninstalls"),
		saying(needOf(needs.SourceReachable, app, plain), "SourceNotReady/", "--no-cross-namespace-refs"),
		upstream(facts.SourceLink{Missing: true, FoundIn: "flux"}, `{"sourceRef":{"namespace":"flux"}}`),
		upstream(facts.SourceLink{Credentials: appRef("Secret", "login"), LacksCredentials: true}, "Create Secret apps/login"),
		upstream(facts.SourceLink{Suspended: true}, `{"suspend":false}`),
		upstream(facts.SourceLink{Ready: facts.Condition{Status: "False", Message: "401"}, Fetched: releaseNow}, "fails: 401", "requestedAt", "!index"),
		upstream(facts.SourceLink{Fetched: releaseNow.Add(-5 * time.Hour)}, "5h ago", "requestedAt"),
		saying(needOf(needs.HasValues, chart, needs.Input{Of: plain}), "ValuesUnresolved/", "key values.yaml", "!values from HelmRelease"),
		saying(needOf(needs.HasKubeconfig, chart, needs.Input{Of: plain}), "KubeconfigMissing/", "key value "),
		saying(needOf(needs.HasDependency, app, needs.Input{Of: plain, Input: facts.Input{Ref: app}}), "DependencyMissing/", "metadata.name=app"),
		saying(needOf(needs.Unlocked, app, record("pending-upgrade")), "ReleaseStorageStuck/", "!delete"),
		saying(needOf(needs.Unlocked, app, record("uninstalling")), "> helm-record.yaml", "delete secret record} {Have Flux try again"),
		saying(needOf(needs.Reported, app, record("deployed")), "ReleaseStatusStale/", "--force"),
		saying(awaited(unaddressed, func(*facts.Release) {}), "every LoadBalancer's address", "patch helmrelease app"),
		saying(awaited(unaddressed, func(r *facts.Release) { r.Package = new(appRef("Package", "cni")) }), "Cozystack undoes", "!patch"),
		saying(awaited(needs.Awaited{OnlySlow: true, Object: facts.Object{Rollout: facts.Rollout{Wanted: 10, Slowest: time.Minute}}}, func(*facts.Release) {}), "timeout of 5m0s", `"timeout":"21m0s"`),
		saying(awaited(needs.Awaited{Makes: appRef("Secret", "key")}, func(*facts.Release) {}), "has not made Secret key", "!Create Secret"),
		saying(needOf(needs.StillWorks, app, needs.Fault{Of: plain, Problem: &facts.Problem{}}), "WorkloadDegraded/", "As it is deployed now"),
	)
}
