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
	object, field := r.Failure.Refusal.Object, facts.Submatch(exclusiveField, r.Failure.Message)
	if field == "" || !r.EverDeployed || object.IsZero() || strings.HasSuffix(field, "rollingUpdate") {
		return
	}
	// An upgrade removes only the fields that Helm wrote.
	f.Say("If the new chart does not set %s, it is left on the live object by another writer.", field)
	if object.Kind == "CustomResourceDefinition" && strings.HasPrefix(field, "spec.conversion") {
		f.NextSteps = nil
		object.Namespace = ""
		f.Next("If the chart has dropped its conversion webhook, drop it from the live CRD. "+keepCRD,
			f.Patch(object, `{"spec":{"conversion":{"strategy":"None","webhook":null}}}`))
		return
	}
	showWriters(f, "Or, if it is left over, remove "+field+" from the live object.", object)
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
	refused := r.Failure.Refusal
	if refused.Kind == facts.RefusedOtherwise && refused.Cure == "" {
		return false
	}
	f.Reason(cmp.Or(string(refused.Kind), f.Cause.Reason))
	if !refused.Object.IsZero() {
		f.Cause.Object = ObjectOf(refused.Object)
	}
	if refused.Cure == "" {
		refusal{f, refused, r}.explainRemedy()
		return true
	}
	f.Say("What made %s fail is over: %s. Flux has not got further since.", r.Ref, refused.Cure)
	f.inShort("%s, and Flux has yet to retry", refused.Cure)
	f.Await("Flux to retry %s, since %s", r.Ref.Name, refused.Cure)
	f.Reconcile("Have Flux try again now.", r)
	return true
}

// refusal is a finding about what was refused to a release.
type refusal struct {
	*Finding
	facts.Refusal
	r *facts.Release
}

// explainRemedy says what is refused, and what to do about it.
func (f refusal) explainRemedy() {
	r := f.r
	switch object := f.Object; f.Kind {
	case facts.TerminatingNamespace:
		f.fails("%s is being deleted", object)
		f.Next("See what keeps it from going. Once it has gone, create it again.", f.Describe(object))
	case facts.HookLeftOver:
		f.fails("%s is left from an earlier hook", object)
		f.Say("Helm cannot replace it, so the new hook never ran.")
		deleteOldHook(f.Finding, object)
	case facts.RecordTooLarge:
		f.About(r.Ref)
		f.fails("Helm's record is larger than a Secret may be")
		f.Say("The whole chart and its manifest, compressed, must fit in 1048576 bytes.")
		f.Advise("Shrink the chart with .helmignore, or move its CRDs or large files to a release of their own.")
	case facts.OverQuota:
		if f.Detail != "" {
			f.inShort("quota %s refuses an object of %s", f.Detail, r.Ref.Name)
		}
		f.Say("A quota refuses an object of %s: %s", r.Ref, r.Failure.Message)
		f.Next("Raise the quota, or ask for less. This shows what is used:", f.Kubectl(f.target(), "describe", "resourcequotas"))
	case facts.FieldConflict:
		f.fails("%s has set a field that the chart sets too", f.Detail)
		f.Advise("Stop one of the two from setting it.")
	case facts.ForceWithServerSideApply:
		f.fails("Helm 4 cannot combine spec.upgrade.force with server-side apply")
		f.Edit("Remove force.", r, removeForce)
	case facts.ReplacedByForce:
		f.fails("spec.upgrade.force makes Helm replace %s whole", object)
		f.Say("That would drop an immutable field that Kubernetes filled in.")
		f.Edit("Remove force, so that Helm patches the object.", r, removeForce)
	case facts.AgainstSchema:
		f.Say("%s refuses a %s of %s: %s.", cmp.Or(object.Name, "Its CRD"), f.APIKind, r.Ref, r.Failure.Message)
		if f.OwnChart {
			f.replaceCRDs()
		}
		f.Advise("Give the field a value that the CRD allows, or upgrade the CRD if it is older than the chart.")
	case facts.VersionStillStored:
		f.fails("%s may still have objects stored in a version that the chart drops", object)
		f.Next("See which versions are stored.", f.getField(object, ".status.storedVersions"))
		f.Advise("Upgrade to a chart that has both versions, and rewrite every object in the new one. " +
			"Only then take the old one out of status.storedVersions.")
	case facts.NotEstablished:
		f.fails("%s is %s", object, facts.Explain("not established", f.Detail))
		f.Next("If another CRD of its group has one of its names, change that name in either. "+keepCRD,
			f.getField(object, ".status.conditions"))
	case facts.ServerFailed:
		f.Cause.Object = ObjectOf(r.Ref)
		f.fails("the API server failed a request or was not reached, and refused no object")
		f.Next("If the API server and etcd are well now, another attempt is all that is needed. Check them:",
			f.Everywhere(r.Ref, "get", "--raw", "/readyz?verbose"))
	case facts.RemovedAPI:
		f.explainRemovedAPI()
	case facts.MissingAPI:
		f.explainMissingAPI()
	case facts.OutdatedCRD:
		f.explainOutdatedCRD()
	case facts.NotOwned:
		f.explainNotOwned()
	case facts.MissingNamespace:
		f.explainMissingNamespace()
	case facts.NotPermitted:
		f.explainNotPermitted()
	case facts.WebhookUnreachable:
		f.explainWebhook()
	case facts.StrategyLeftOver:
		f.explainStrategyLeftOver()
	case facts.DriftNotCorrectable:
		f.explainDrift()
	case facts.DiscoveryFails:
		f.explainDiscoveryFails()
	case facts.RemoteUnusable:
		f.explainRemote()
	}
}

// inShort gives the cause plain words that fit a row of a table. The error itself stays in the evidence.
func (f *Finding) inShort(format string, arguments ...any) {
	f.Cause.Message = fmt.Sprintf(format, arguments...)
}

// fails is inShort for words that also begin the summary.
func (f refusal) fails(format string, arguments ...any) {
	f.inShort(format, arguments...)
	f.Say("%s fails: %s.", f.r.Ref, f.Cause.Message)
}

// target is the place of a command about the cluster and namespace that the release deploys to.
func (f refusal) target() facts.Ref {
	return facts.Ref{ClusterID: f.ClusterID, Namespace: f.r.TargetNamespace}
}

func (f refusal) explainNotOwned() {
	f.fails("%s exists and is not this release's", f.Object)
	if f.r.Settings.KeepsOwners {
		f.Say("disableTakeOwnership keeps Flux from taking it.")
	}
	switch {
	case f.Detail != "":
		f.Say("It belongs to Helm release %s.", f.Detail)
		f.Advise("Rename it or turn it off in one of the two releases. If both write it, each undoes the other.")
	case f.r.Settings.KeepsOwners:
		f.Edit("If it is meant to be this release's, let Flux take it over. That overwrites its contents.", f.r,
			`{"spec":{"install":{"disableTakeOwnership":false},"upgrade":{"disableTakeOwnership":false}}}`)
	default:
		patch := fmt.Sprintf(`{"metadata":{"labels":{"app.kubernetes.io/managed-by":"Helm"},"annotations":`+
			`{"meta.helm.sh/release-name":%q,"meta.helm.sh/release-namespace":%q}}}`, f.r.HelmName, f.r.TargetNamespace)
		f.Next("If it is meant to be this release's, hand it over. The next attempt overwrites its contents.",
			f.Patch(f.Object, patch))
	}
}

func (f refusal) explainMissingNamespace() {
	namespace := f.Object
	f.fails("%s does not exist", namespace)
	step := "Create it. spec.install.createNamespace makes only the targetNamespace."
	switch namespace.Name {
	case f.r.TargetNamespace:
		f.Say("That is its spec.targetNamespace.")
		step = "Create it. In a new release, spec.install.createNamespace has Helm do that."
	case f.r.StorageNamespace:
		f.Say("That is its spec.storageNamespace, where Helm keeps its records.")
	default:
		f.Say("The chart puts an object there.")
	}
	f.Next(step, f.Run("create", namespace))
}

func (f refusal) explainNotPermitted() {
	account, actor, chosenBy := f.Object, f.Object.Full(), "the controller's own or default account"
	if account.IsZero() {
		actor = "user " + f.Detail
	}
	canI := []string{"auth", "can-i", "--list", "--as", f.Detail}
	switch controller := f.r.Controller.OrZero(); {
	case !account.IsZero() && f.r.Settings.ServiceAccount == account.Name:
		chosenBy = "the account in spec.serviceAccountName"
	case !account.IsZero() && controller != nil && controller.DefaultAccount == account.Name:
		chosenBy = "the controller's --default-service-account, as spec.serviceAccountName is not set"
	case f.r.Kubeconfig != nil:
		// The command runs as that user already, who may not impersonate.
		chosenBy, canI = "the user of the kubeconfig in "+cmp.Or(f.r.Kubeconfig.Ref, f.r.Ref).String(), canI[:3]
	}
	if f.Exists.IsAbsent() {
		f.fails("%s does not exist", account)
		f.Next("Create it, or correct spec.serviceAccountName.", f.Run("create", account))
	} else {
		f.fails("%s lacks a permission that Helm needs", actor)
	}
	f.Say("Helm acts as %s.", chosenBy)
	if f.Exists.IsUnknown() && !account.IsZero() {
		f.Next("Check that it exists.", f.Run("get", account))
	}
	f.Next("Bind it to a role that may manage Secrets, for Helm's records, and every kind in the chart. Now it may do this:",
		f.Kubectl(f.target(), canI...))
}

func (f refusal) explainStrategyLeftOver() {
	workload, strategy, patch := f.Object, "Recreate", facts.RecreatePatch
	if workload.Kind == "StatefulSet" {
		strategy, patch = "OnDelete", `{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null}}}`
	}
	f.fails("%s keeps a rollingUpdate block that its new strategy, %s, forbids", workload, strategy)
	f.Saw(workload, "spec.strategy.rollingUpdate", f.Detail)
	f.Next("Make the switch on the live object, which removes rollingUpdate. No Pod restarts.", f.Patch(workload, patch))
}

func (f refusal) explainDrift() {
	object := f.Object
	f.About(object)
	// The chart's version was valid once, so only an invalid result shows that the live object has changed.
	if f.r.Failure.Fault != facts.InvalidObject {
		f.fails("the dry run of %s for spec.driftDetection is refused", object)
		f.Advise(acceptIt)
		return
	}
	f.fails("%s was changed outside Helm, and spec.driftDetection cannot put it back", object)
	showWriters(f.Finding, "Undo the change to the field that is named, or make the same change in the values.", object)
}
