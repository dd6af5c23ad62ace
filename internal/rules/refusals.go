package rules

import (
	"cmp"
	"fmt"
	"strings"

	"cozy-diagnose/internal/facts"
)

var applyRejected = Rule{
	Code:     "ApplyRejected",
	Headline: "an object is refused",
	Meaning:  "One of the chart's objects, or Helm's own record, is refused: by the API server, a webhook, a quota or Helm.",
	Detection: "The last attempt's error is such a refusal. What it is about is read too, since the error may have outlived its cause: " +
		"a CRD's versions and fields, a namespace, a workload's strategy, an object's owner, a webhook's Pods and configuration. " +
		"It counts as cured only if what was read negates every part of the error. " +
		"A webhook that times out counts here, and not as a wait.",
	Action: "Each kind of refusal has a remedy of its own, which the finding gives.",
	Cases: Cases{failedBy(facts.FailedApplying, func(f *Finding, r *facts.Release) {
		f.About(refusedObject(r))
		awaitRetry(f, r)
		if !explainRefusal(f, r) {
			f.Say("The API server refuses an object of %s: %s", r.Ref, r.Failure.Message)
			adviseOnRefusal(f, r)
		}
	})},
}

func adviseOnRefusal(f *Finding, r *facts.Release) {
	f.Next(cmp.Or(releaseAdvice.on(r.Failure.Message), acceptIt), "")
	object, field := r.Failure.Refusal.Object, exclusiveField.FindStringSubmatch(r.Failure.Message)
	if field == nil || !r.EverDeployed || object.IsZero() || strings.HasSuffix(field[1], "rollingUpdate") {
		return
	}
	// An upgrade removes only the fields that Helm wrote.
	f.Say("If the new chart does not set %s, it is left on the live object by another writer.", field[1])
	if object.Kind == "CustomResourceDefinition" && strings.HasPrefix(field[1], "spec.conversion") {
		f.NextSteps = nil
		object.Namespace = ""
		f.Next("If the chart has dropped its conversion webhook, drop it from the live CRD. Deleting the CRD would delete all its objects.",
			f.Patch(object, `{"spec":{"conversion":{"strategy":"None","webhook":null}}}`))
		return
	}
	showWriters(f, "Or, if it is left over, remove "+field[1]+" from the live object.", object)
}

func showWriters(f *Finding, step string, object facts.Ref) {
	f.Next(step+" This shows who wrote to it:", f.Kubectl(object, "get", object.Type(), object.Name, "-o", "jsonpath={.metadata.managedFields[*].manager}"))
}

func explainHookLeftOver(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s is left from an earlier hook", refusal.Object)
	f.Say("%s is left from an earlier attempt, and Helm cannot replace it. The new hook of %s never ran.", refusal.Object, r.Ref)
	deleteOldHook(f, refusal.Object)
}

func deleteOldHook(f *Finding, hook facts.Ref) {
	if hook.Kind == "Job" || hook.Kind == "Pod" {
		f.Next("It is left from an earlier attempt, so delete it. Its logs go with it.", f.Delete(hook, "--ignore-not-found"))
	}
	f.Next("In the chart, add before-hook-creation to its helm.sh/hook-delete-policy. Helm then deletes it before each run.", "")
}

const acceptIt = "Change the values so that the object is accepted, or change the rule that refuses it."

// remedy is what there is to say of one kind of refusal.
type remedy struct {
	reason  string
	explain func(*Finding, *facts.Release, facts.Refusal)
}

var remedies = map[facts.RefusalKind]remedy{
	facts.RemovedAPI:               {"APIRemoved", explainRemovedAPI},
	facts.MissingAPI:               {"APIMissing", explainMissingAPI},
	facts.OutdatedCRD:              {"CRDOutdated", explainOutdatedCRD},
	facts.AgainstSchema:            {"Invalid", explainAgainstSchema},
	facts.VersionStillStored:       {"VersionStillStored", explainVersionStillStored},
	facts.TerminatingNamespace:     {"NamespaceTerminating", explainTerminatingNamespace},
	facts.NotEstablished:           {"CRDNotEstablished", explainNotEstablished},
	facts.HookLeftOver:             {"HookLeftOver", explainHookLeftOver},
	facts.NotOwned:                 {"NotOwned", explainNotOwned},
	facts.MissingNamespace:         {"NamespaceMissing", explainMissingNamespace},
	facts.RecordTooLarge:           {"RecordTooLarge", explainRecordTooLarge},
	facts.NotPermitted:             {"Forbidden", explainNotPermitted},
	facts.OverQuota:                {"QuotaExceeded", explainOverQuota},
	facts.WebhookUnreachable:       {"WebhookUnreachable", explainWebhook},
	facts.StrategyLeftOver:         {"StrategyLeftOver", explainStrategyLeftOver},
	facts.FieldConflict:            {"FieldConflict", explainFieldConflict},
	facts.ForceWithServerSideApply: {"ForceWithServerSideApply", explainForce},
	facts.DriftNotCorrectable:      {"DriftNotCorrectable", explainDrift},
	facts.ReplacedByForce:          {"ReplacedByForce", explainReplacedByForce},
	facts.DiscoveryFails:           {"DiscoveryFails", explainDiscoveryFails},
	facts.ServerFailed:             {"APIServerFailed", explainServerFailed},
	facts.RemoteUnusable:           {"RemoteUnusable", explainRemote},
}

// explainRefusal reports whether the failure has a remedy of its own, or has been cured.
func explainRefusal(f *Finding, r *facts.Release) bool {
	f.Saw(r.Ref, "status.conditions[Released]", r.Failure.Earlier)
	refusal := r.Failure.Refusal
	remedy, known := remedies[refusal.Kind]
	if !known && refusal.Cure == "" {
		return false
	}
	f.Reason(cmp.Or(remedy.reason, f.Cause.Reason))
	if !refusal.Object.IsZero() {
		f.Cause.Object = ObjectOf(refusal.Object)
	}
	if refusal.Cure == "" {
		remedy.explain(f, r, refusal)
		return true
	}
	f.Say("What made %s fail is over: %s. Flux has not got further since.", r.Ref, refusal.Cure)
	f.inShort("%s, and Flux has yet to retry", refusal.Cure)
	f.Await("Flux to retry %s, since %s", r.Ref.Name, refusal.Cure)
	f.Reconcile("Have Flux try again now.", r)
	return true
}

// inShort gives the cause plain words that fit a row of a table. The error itself stays in the evidence.
func (f *Finding) inShort(format string, arguments ...any) {
	f.Cause.Message = fmt.Sprintf(format, arguments...)
}

// inTarget is the place of a command about the cluster and namespace that the release deploys to.
func inTarget(r *facts.Release) facts.Ref {
	return facts.Ref{ClusterID: r.Failure.Refusal.ClusterID, Namespace: r.TargetNamespace}
}

func explainTerminatingNamespace(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s is being deleted", refusal.Object)
	f.Say("%s deploys into %s, which is being deleted.", r.Ref, refusal.Object)
	f.Next("See what keeps it from going. Once it has gone, create it again.", f.Describe(refusal.Object))
}

func explainNotOwned(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s exists and is not this release's", refusal.Object)
	object := refusal.Object
	f.Say("%s exists already and is not this release's, so Helm refuses to write it.", object.Full())
	switch {
	case refusal.Detail != "":
		f.Say("It belongs to Helm release %s.", refusal.Detail)
		if r.Settings.KeepsOwners {
			f.Say("disableTakeOwnership keeps Flux from taking it.")
		}
		f.Next("Decide which release should have it, and rename it or turn it off in the other. If both write it, each undoes the other.", "")
	case r.Settings.KeepsOwners:
		f.Say("disableTakeOwnership is set.")
		f.Edit("If it is meant to be this release's, let Flux take it over. That overwrites its contents.", r,
			`{"spec":{"install":{"disableTakeOwnership":false},"upgrade":{"disableTakeOwnership":false}}}`)
	default:
		f.Next("If it is meant to be this release's, hand it over. The next attempt overwrites its contents.", f.Patch(object, fmt.Sprintf(
			`{"metadata":{"labels":{"app.kubernetes.io/managed-by":"Helm"},"annotations":{"meta.helm.sh/release-name":%q,"meta.helm.sh/release-namespace":%q}}}`,
			r.HelmName, r.TargetNamespace)))
	}
}

func explainMissingNamespace(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s does not exist", refusal.Object)
	namespace := refusal.Object
	step := "Create it. spec.install.createNamespace makes only the targetNamespace."
	switch namespace.Name {
	case r.TargetNamespace:
		f.Say("%s deploys into namespace %s (spec.targetNamespace), which does not exist.", r.Ref, namespace.Name)
		step = "Create it. In a new release, spec.install.createNamespace has Helm do that."
	case r.StorageNamespace:
		f.Say("%s keeps Helm's records in namespace %s (spec.storageNamespace), which does not exist.", r.Ref, namespace.Name)
		step = "Create it, or correct spec.storageNamespace. spec.install.createNamespace makes only the targetNamespace."
	default:
		f.Say("The chart of %s puts an object in namespace %s, which does not exist.", r.Ref, namespace.Name)
	}
	f.Next(step, f.Kubectl(namespace, "create", "namespace", namespace.Name))
}

func explainRecordTooLarge(f *Finding, r *facts.Release, _ facts.Refusal) {
	f.inShort("Helm's record is larger than a Secret may be")
	f.About(r.Ref)
	f.Say("Helm's own record of %s is larger than the 1048576 bytes that a Secret may hold. It has the whole chart and its manifest, compressed.", r.Ref)
	f.Next("Make the chart smaller: list what it does not need in .helmignore, or move its CRDs or large files to a release of their own.", "")
}

func explainNotPermitted(f *Finding, r *facts.Release, refusal facts.Refusal) {
	account, actor, chosenBy := refusal.Object, refusal.Object.Full(), "the controller's own or default account"
	if account.IsZero() {
		actor = "user " + refusal.Detail
	}
	canI := []string{"auth", "can-i", "--list", "--as", refusal.Detail}
	switch controller := r.Controller.OrZero(); {
	case !account.IsZero() && r.Settings.ServiceAccount == account.Name:
		chosenBy = "spec.serviceAccountName"
	case !account.IsZero() && controller != nil && controller.DefaultAccount == account.Name:
		chosenBy = "the controller's --default-service-account, as spec.serviceAccountName is not set"
	case r.Kubeconfig != nil:
		// The command runs as that user already, who may not impersonate.
		chosenBy, canI = "the user of the kubeconfig in "+cmp.Or(r.Kubeconfig.Ref, r.Ref).String(), canI[:3]
	}
	f.Say("%s acts as %s (%s), which", r.Ref, actor, chosenBy)
	if refusal.Exists.IsAbsent() {
		f.Say("does not exist.")
		f.inShort("%s does not exist", account)
		f.Saw(account, "", "does not exist")
		f.Next("Create it, or correct spec.serviceAccountName.", f.Kubectl(account, "create", "serviceaccount", account.Name))
	} else {
		f.Say("lacks a permission: %s", r.Failure.Message)
		f.inShort("%s lacks a permission that Helm needs", actor)
		if refusal.Exists.IsUnknown() && !account.IsZero() {
			f.Next("Check that it exists.", f.Kubectl(account, "get", "serviceaccount", account.Name))
		}
	}
	f.Next("Bind it to a role that may manage Secrets, for Helm's records, and every kind in the chart. Now it may do this:", f.Kubectl(inTarget(r), canI...))
}

func explainOverQuota(f *Finding, r *facts.Release, refusal facts.Refusal) {
	if refusal.Detail != "" {
		f.inShort("quota %s refuses an object of %s", refusal.Detail, r.Ref.Name)
	}
	f.Say("A quota refuses an object of %s: %s", r.Ref, r.Failure.Message)
	f.Next("Raise the quota, or ask for less. This shows what is used:", f.Kubectl(inTarget(r), "describe", "resourcequotas"))
}

func explainStrategyLeftOver(f *Finding, _ *facts.Release, refusal facts.Refusal) {
	f.inShort("%s keeps a rollingUpdate block that its new strategy forbids", refusal.Object)
	workload, strategy, patch := refusal.Object, "Recreate", facts.RecreatePatch
	if workload.Kind == "StatefulSet" {
		strategy, patch = "OnDelete", `{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null}}}`
	}
	f.Say("The chart switches %s to %s. The live object keeps the rollingUpdate block that Kubernetes filled in, and the two cannot go together.", workload, strategy)
	f.Saw(workload, "spec.strategy.rollingUpdate", refusal.Detail)
	f.Next("Make the switch on the live object, which removes rollingUpdate. No Pod restarts.", f.Patch(workload, patch))
}

func explainFieldConflict(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s has set a field that the chart sets too", refusal.Detail)
	f.Say("%s has set a field that the chart of %s sets too: %s", refusal.Detail, r.Ref, r.Failure.Message)
	f.Next("Stop one of the two from setting it.", "")
}

const removeForce = `{"spec":{"upgrade":{"force":null}}}`

func explainForce(f *Finding, r *facts.Release, _ facts.Refusal) {
	f.inShort("spec.upgrade.force cannot go with server-side apply")
	f.Say("%s sets spec.upgrade.force, which Helm 4 cannot combine with server-side apply.", r.Ref)
	f.Edit("Remove force.", r, removeForce)
}

func explainReplacedByForce(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("spec.upgrade.force replaces %s, which cannot be replaced", refusal.Object)
	f.Say("spec.upgrade.force makes Helm replace %s whole. That would drop an immutable field that Kubernetes filled in.", refusal.Object)
	f.Edit("Remove force, so that Helm patches the object.", r, removeForce)
}

func explainDrift(f *Finding, r *facts.Release, refusal facts.Refusal) {
	object := refusal.Object
	f.About(object)
	// The chart's version was valid once, so only an invalid result shows that the live object has changed.
	if r.Failure.Fault != facts.InvalidObject {
		f.inShort("drift detection's dry run of %s is refused", object)
		f.Say("spec.driftDetection of %s checks %s with a dry run, and that is refused: %s", r.Ref.Name, object, r.Failure.Message)
		f.Next(acceptIt, "")
		return
	}
	f.inShort("%s was changed outside Helm, and cannot be put back", object)
	f.Say("%s was changed outside Helm, and spec.driftDetection of %s cannot put it back: %s", object, r.Ref.Name, r.Failure.Message)
	showWriters(f, "Undo the change to the field that is named, or make the same change in the values.", object)
}
