package rules

import (
	"cmp"
	"fmt"
	"strings"

	"cozy-diagnose/internal/facts"
)

var applyRejected = Rule{
	Code:     "ApplyRejected",
	Headline: "Helm cannot apply its chart",
	Meaning:  "The API server, a webhook, a quota or Helm refuses one of the chart's objects, or Helm's own record.",
	Detection: "The last attempt's error says so, even if by a webhook's timeout. An error may outlive its cause, " +
		"so its CRD, namespace, workload, owner or webhook is read too. It is cured only if every part of it is.",
	Action: "Each kind of refusal has a remedy of its own, which the finding gives.",
	Case: failedBy(facts.FailedApplying, func(f *Finding, r *facts.Release) {
		f.About(cmp.Or(r.Failure.Refusal.Object, r.Ref))
		awaitRetry(f, r)
		if !explainRefusal(f, r) {
			f.Say("The API server refuses an object of %s: %s.", r.Ref, r.Failure.Message)
			adviseOnRefusal(f, r)
		}
	}),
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
		f.Next("If the chart has dropped its conversion webhook, drop it from the live CRD. "+keepCRD,
			f.Patch(object, `{"spec":{"conversion":{"strategy":"None","webhook":null}}}`))
		return
	}
	showWriters(f, "Or, if it is left over, remove "+field[1]+" from the live object.", object)
}

func showWriters(f *Finding, step string, object facts.Ref) {
	f.Next(step+" This shows who wrote to it:", f.getField(object, ".metadata.managedFields[*].manager"))
}

func deleteOldHook(f *Finding, hook facts.Ref) {
	if hook.Kind == "Job" || hook.Kind == "Pod" {
		f.Next("It is left from an earlier attempt, so delete it. Its logs go with it.", f.Run("delete", hook, "--ignore-not-found"))
	}
	f.Advise("In the chart, add before-hook-creation to its helm.sh/hook-delete-policy, so that each run replaces it.")
}

const (
	acceptIt    = "Change the values so that the object is accepted, or change the rule that refuses it."
	keepCRD     = "Deleting the CRD would delete all its objects."
	removeForce = `{"spec":{"upgrade":{"force":null}}}`
)

// explainRefusal reports whether the failure has a remedy of its own, or has been cured.
func explainRefusal(f *Finding, r *facts.Release) bool {
	f.Saw(r.Ref, "status.conditions[Released]", r.Failure.Earlier)
	refusal := r.Failure.Refusal
	if refusal.Kind == facts.RefusedOtherwise && refusal.Cure == "" {
		return false
	}
	f.Reason(cmp.Or(string(refusal.Kind), f.Cause.Reason))
	if !refusal.Object.IsZero() {
		f.Cause.Object = ObjectOf(refusal.Object)
	}
	if refusal.Cure == "" {
		explainRemedy(f, r, refusal)
		return true
	}
	f.Say("What made %s fail is over: %s. Flux has not got further since.", r.Ref, refusal.Cure)
	f.inShort("%s, and Flux has yet to retry", refusal.Cure)
	f.Await("Flux to retry %s, since %s", r.Ref.Name, refusal.Cure)
	f.Reconcile("Have Flux try again now.", r)
	return true
}

// explainRemedy says what is refused, and what to do about it.
func explainRemedy(f *Finding, r *facts.Release, refusal facts.Refusal) {
	switch object := refusal.Object; refusal.Kind {
	case facts.TerminatingNamespace:
		f.fails(r, "%s is being deleted", object)
		f.Next("See what keeps it from going. Once it has gone, create it again.", f.Describe(object))
	case facts.HookLeftOver:
		f.fails(r, "%s is left from an earlier hook", object)
		f.Say("Helm cannot replace it, so the new hook never ran.")
		deleteOldHook(f, object)
	case facts.RecordTooLarge:
		f.About(r.Ref)
		f.fails(r, "Helm's record is larger than a Secret may be")
		f.Say("The whole chart and its manifest, compressed, must fit in 1048576 bytes.")
		f.Advise("Shrink the chart with .helmignore, or move its CRDs or large files to a release of their own.")
	case facts.OverQuota:
		if refusal.Detail != "" {
			f.inShort("quota %s refuses an object of %s", refusal.Detail, r.Ref.Name)
		}
		f.Say("A quota refuses an object of %s: %s", r.Ref, r.Failure.Message)
		f.Next("Raise the quota, or ask for less. This shows what is used:", f.Kubectl(inTarget(r), "describe", "resourcequotas"))
	case facts.FieldConflict:
		f.fails(r, "%s has set a field that the chart sets too", refusal.Detail)
		f.Advise("Stop one of the two from setting it.")
	case facts.ForceWithServerSideApply:
		f.fails(r, "Helm 4 cannot combine spec.upgrade.force with server-side apply")
		f.Edit("Remove force.", r, removeForce)
	case facts.ReplacedByForce:
		f.fails(r, "spec.upgrade.force makes Helm replace %s whole", object)
		f.Say("That would drop an immutable field that Kubernetes filled in.")
		f.Edit("Remove force, so that Helm patches the object.", r, removeForce)
	case facts.AgainstSchema:
		f.Say("%s refuses a %s of %s: %s.", cmp.Or(object.Name, "Its CRD"), refusal.APIKind, r.Ref, r.Failure.Message)
		if refusal.OwnChart {
			replaceCRDs(f, r)
		}
		f.Advise("Give the field a value that the CRD allows, or upgrade the CRD if it is older than the chart.")
	case facts.VersionStillStored:
		f.fails(r, "%s may still have objects stored in a version that the chart drops", object)
		f.Next("See which versions are stored.", f.getField(object, ".status.storedVersions"))
		f.Advise("Upgrade to a chart that has both versions, and rewrite every object in the new one. " +
			"Only then take the old one out of status.storedVersions.")
	case facts.NotEstablished:
		f.fails(r, "%s is %s", object, facts.Explain("not established", refusal.Detail))
		f.Next("If another CRD of its group has one of its names, change that name in either. "+keepCRD,
			f.getField(object, ".status.conditions"))
	case facts.ServerFailed:
		f.Cause.Object = ObjectOf(r.Ref)
		f.fails(r, "the API server failed a request or was not reached, and refused no object")
		f.Next("If the API server and etcd are well now, another attempt is all that is needed. Check them:",
			f.Everywhere(r.Ref, "get", "--raw", "/readyz?verbose"))
	case facts.RemovedAPI:
		explainRemovedAPI(f, r, refusal)
	case facts.MissingAPI:
		explainMissingAPI(f, r, refusal)
	case facts.OutdatedCRD:
		explainOutdatedCRD(f, r, refusal)
	case facts.NotOwned:
		explainNotOwned(f, r, refusal)
	case facts.MissingNamespace:
		explainMissingNamespace(f, r, refusal)
	case facts.NotPermitted:
		explainNotPermitted(f, r, refusal)
	case facts.WebhookUnreachable:
		explainWebhook(f, r, refusal)
	case facts.StrategyLeftOver:
		explainStrategyLeftOver(f, r, refusal)
	case facts.DriftNotCorrectable:
		explainDrift(f, r, refusal)
	case facts.DiscoveryFails:
		explainDiscoveryFails(f, r, refusal)
	case facts.RemoteUnusable:
		explainRemote(f, r)
	}
}

// inShort gives the cause plain words that fit a row of a table. The error itself stays in the evidence.
func (f *Finding) inShort(format string, arguments ...any) {
	f.Cause.Message = fmt.Sprintf(format, arguments...)
}

// fails is inShort for words that also begin the summary.
func (f *Finding) fails(r *facts.Release, format string, arguments ...any) {
	f.inShort(format, arguments...)
	f.Say("%s fails: %s.", r.Ref, f.Cause.Message)
}

// inTarget is the place of a command about the cluster and namespace that the release deploys to.
func inTarget(r *facts.Release) facts.Ref {
	return facts.Ref{ClusterID: r.Failure.Refusal.ClusterID, Namespace: r.TargetNamespace}
}

func explainNotOwned(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.fails(r, "%s exists and is not this release's", refusal.Object)
	if r.Settings.KeepsOwners {
		f.Say("disableTakeOwnership keeps Flux from taking it.")
	}
	switch {
	case refusal.Detail != "":
		f.Say("It belongs to Helm release %s.", refusal.Detail)
		f.Advise("Rename it or turn it off in one of the two releases. If both write it, each undoes the other.")
	case r.Settings.KeepsOwners:
		f.Edit("If it is meant to be this release's, let Flux take it over. That overwrites its contents.", r,
			`{"spec":{"install":{"disableTakeOwnership":false},"upgrade":{"disableTakeOwnership":false}}}`)
	default:
		patch := fmt.Sprintf(`{"metadata":{"labels":{"app.kubernetes.io/managed-by":"Helm"},"annotations":`+
			`{"meta.helm.sh/release-name":%q,"meta.helm.sh/release-namespace":%q}}}`, r.HelmName, r.TargetNamespace)
		f.Next("If it is meant to be this release's, hand it over. The next attempt overwrites its contents.",
			f.Patch(refusal.Object, patch))
	}
}

func explainMissingNamespace(f *Finding, r *facts.Release, refusal facts.Refusal) {
	namespace := refusal.Object
	f.fails(r, "%s does not exist", namespace)
	step := "Create it. spec.install.createNamespace makes only the targetNamespace."
	switch namespace.Name {
	case r.TargetNamespace:
		f.Say("That is its spec.targetNamespace.")
		step = "Create it. In a new release, spec.install.createNamespace has Helm do that."
	case r.StorageNamespace:
		f.Say("That is its spec.storageNamespace, where Helm keeps its records.")
	default:
		f.Say("The chart puts an object there.")
	}
	f.Next(step, f.Run("create", namespace))
}

func explainNotPermitted(f *Finding, r *facts.Release, refusal facts.Refusal) {
	account, actor, chosenBy := refusal.Object, refusal.Object.Full(), "the controller's own or default account"
	if account.IsZero() {
		actor = "user " + refusal.Detail
	}
	canI := []string{"auth", "can-i", "--list", "--as", refusal.Detail}
	switch controller := r.Controller.OrZero(); {
	case !account.IsZero() && r.Settings.ServiceAccount == account.Name:
		chosenBy = "the account in spec.serviceAccountName"
	case !account.IsZero() && controller != nil && controller.DefaultAccount == account.Name:
		chosenBy = "the controller's --default-service-account, as spec.serviceAccountName is not set"
	case r.Kubeconfig != nil:
		// The command runs as that user already, who may not impersonate.
		chosenBy, canI = "the user of the kubeconfig in "+cmp.Or(r.Kubeconfig.Ref, r.Ref).String(), canI[:3]
	}
	if refusal.Exists.IsAbsent() {
		f.fails(r, "%s does not exist", account)
		f.Next("Create it, or correct spec.serviceAccountName.", f.Run("create", account))
	} else {
		f.fails(r, "%s lacks a permission that Helm needs", actor)
	}
	f.Say("Helm acts as %s.", chosenBy)
	if refusal.Exists.IsUnknown() && !account.IsZero() {
		f.Next("Check that it exists.", f.Run("get", account))
	}
	f.Next("Bind it to a role that may manage Secrets, for Helm's records, and every kind in the chart. Now it may do this:",
		f.Kubectl(inTarget(r), canI...))
}

func explainStrategyLeftOver(f *Finding, r *facts.Release, refusal facts.Refusal) {
	workload, strategy, patch := refusal.Object, "Recreate", facts.RecreatePatch
	if workload.Kind == "StatefulSet" {
		strategy, patch = "OnDelete", `{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null}}}`
	}
	f.fails(r, "%s keeps a rollingUpdate block that its new strategy, %s, forbids", workload, strategy)
	f.Saw(workload, "spec.strategy.rollingUpdate", refusal.Detail)
	f.Next("Make the switch on the live object, which removes rollingUpdate. No Pod restarts.", f.Patch(workload, patch))
}

func explainDrift(f *Finding, r *facts.Release, refusal facts.Refusal) {
	object := refusal.Object
	f.About(object)
	// The chart's version was valid once, so only an invalid result shows that the live object has changed.
	if r.Failure.Fault != facts.InvalidObject {
		f.fails(r, "the dry run of %s for spec.driftDetection is refused", object)
		f.Advise(acceptIt)
		return
	}
	f.fails(r, "%s was changed outside Helm, and spec.driftDetection cannot put it back", object)
	showWriters(f, "Undo the change to the field that is named, or make the same change in the values.", object)
}
