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
	Detection: "The last attempt's error is such a refusal. What it is about is read too, since the error may have outlived its cause. " +
		"A webhook that times out counts here, and not as a wait.",
	Action: "Each kind of refusal has a remedy of its own, which the finding gives.",
	Explains: Cases{failedBy(facts.FailedApplying, func(f *Finding, r *facts.Release) {
		f.About(refusedObject(r))
		awaitRetry(f, r)
		if !tellRefusal(f, r) {
			f.Say("The API server refuses an object of %s: %s", r.Ref, r.Failure.Message)
			f.Next("Change the values so that the object is accepted, or change the rule that refuses it.", "")
		}
	})},
}

// remedy is what there is to say of one kind of refusal.
type remedy struct {
	reason string
	tell   func(*Finding, *facts.Release, facts.Refusal)
}

var remedies = map[facts.RefusalKind]remedy{
	facts.RemovedAPI:               {"APIRemoved", tellRemovedAPI},
	facts.MissingAPI:               {"APIMissing", tellMissingAPI},
	facts.OutdatedCRD:              {"CRDOutdated", tellOutdatedCRD},
	facts.AgainstSchema:            {"Invalid", tellAgainstSchema},
	facts.TerminatingNamespace:     {"NamespaceTerminating", tellTerminatingNamespace},
	facts.NotOwned:                 {"NotOwned", tellNotOwned},
	facts.MissingNamespace:         {"NamespaceMissing", tellMissingNamespace},
	facts.RecordTooLarge:           {"RecordTooLarge", tellRecordTooLarge},
	facts.NotPermitted:             {"Forbidden", tellNotPermitted},
	facts.OverQuota:                {"QuotaExceeded", tellOverQuota},
	facts.WebhookUnreachable:       {"WebhookUnreachable", tellWebhook},
	facts.StrategyLeftOver:         {"StrategyLeftOver", tellStrategyLeftOver},
	facts.FieldConflict:            {"FieldConflict", tellFieldConflict},
	facts.ForceWithServerSideApply: {"ForceWithServerSideApply", tellForce},
	facts.DriftNotCorrectable:      {"DriftNotCorrectable", tellDrift},
	facts.RemoteUnusable:           {"RemoteUnusable", tellRemote},
}

// tellRefusal reports whether the failure has a remedy of its own.
func tellRefusal(f *Finding, r *facts.Release) bool {
	refusal := r.Failure.Refusal
	remedy, known := remedies[refusal.Kind]
	if !known {
		return false
	}
	f.Reason(remedy.reason)
	if !refusal.Object.IsZero() {
		f.Cause.Object = ObjectOf(refusal.Object)
	}
	if refusal.CuredAt.IsZero() {
		remedy.tell(f, r, refusal)
		return true
	}
	f.Say("%s failed for want of %s, which has been there for %s. Flux has not got further since: %s", r.Ref, refusal.Object, f.Age(refusal.CuredAt), r.Failure.Message)
	f.Await("Flux to retry %s, since %s is there now", r.Ref.Name, refusal.Object)
	f.Reconcile("Have Flux try again now.", r)
	return true
}

// inTarget is the place of a command about the cluster and namespace that the release deploys to.
func inTarget(r *facts.Release) facts.Ref {
	return facts.Ref{Site: r.Failure.Refusal.Site, Namespace: r.TargetNamespace}
}

func tellRemovedAPI(f *Finding, r *facts.Release, refusal facts.Refusal) {
	record := "Helm's record of the deployed revision"
	if r.Helm != nil && !r.Helm.Deployed.IsZero() {
		record += ", " + r.Helm.Deployed.Name + ","
		f.About(r.Helm.Deployed)
	}
	f.Say("%s holds a %s of %s, which the cluster no longer serves. Helm cannot compare it with the new chart, so no value helps.", record, refusal.APIKind, refusal.APIVersion)
	f.Next(fmt.Sprintf("Rewrite that record with Helm's mapkubeapis plugin, for release %s in namespace %s. A custom kind needs a line in its --mapfile.",
		r.HelmName, r.StorageNamespace), "")
	f.Next("Or, if it is a custom kind, install its CRD again until the upgrade is through.", "")
}

func tellMissingAPI(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.Say("The chart of %s has a %s of %s, which the cluster does not serve.", r.Ref, refusal.APIKind, refusal.APIVersion)
	group, _, _ := strings.Cut(refusal.APIVersion, "/")
	switch isBuiltIn := !strings.Contains(group, ".") || strings.HasSuffix(group, ".k8s.io") && refusal.Exists.IsUnknown(); {
	case refusal.Exists.IsPresent():
		f.Say("%s exists, without that version.", refusal.Object)
		if refusal.OwnChart {
			replaceCRDs(f, r)
		}
		f.Next("Use a chart that matches it, or upgrade the CRD. It serves these versions:",
			f.Kubectl(refusal.Object, "get", "crd", refusal.Object.Name, "-o", "jsonpath={.spec.versions[?(@.served)].name}"))
	case isBuiltIn:
		f.Next("Use a version of the chart that is made for this version of Kubernetes. If an add-on brings that API, install it, and name its release in spec.dependsOn.", "")
	default:
		f.Next("Install its CRD, and name the release that does so in spec.dependsOn. Or turn that object off in the values.", "")
	}
}

func tellOutdatedCRD(f *Finding, r *facts.Release, refusal facts.Refusal) {
	definition := "its CRD"
	if !refusal.Object.IsZero() {
		definition = refusal.Object.String()
	}
	f.Say("The chart of %s sets %s on a %s, and %s has no such field.", r.Ref, refusal.Detail, refusal.APIKind, definition)
	if (refusal.OwnChart || refusal.Object.IsZero()) && replaceCRDs(f, r) {
		return
	}
	f.Next("Upgrade whatever installs that CRD first. If that is a chart's crds folder, its release needs spec.upgrade.crds: CreateReplace.", "")
}

// replaceCRDs reports whether the release's upgrades leave its CRDs as they are.
func replaceCRDs(f *Finding, r *facts.Release) bool {
	if r.Settings.UpgradesCRDs == "CreateReplace" || !r.EverDeployed {
		return false
	}
	f.Say("An upgrade leaves a chart's CRDs as they are, unless spec.upgrade.crds is CreateReplace.")
	f.Edit("If the chart brings that CRD, let Flux replace it.", r, `{"spec":{"upgrade":{"crds":"CreateReplace"}}}`)
	return true
}

func tellAgainstSchema(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.Say("%s refuses a %s of %s: %s", cmp.Or(refusal.Object.Name, "Its CRD"), refusal.APIKind, r.Ref, r.Failure.Message)
	if refusal.OwnChart {
		replaceCRDs(f, r)
	}
	f.Next("Give the field a value that the CRD allows, or upgrade the CRD if it is older than the chart.", "")
}

func tellTerminatingNamespace(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.Say("%s deploys into %s, which is being deleted.", r.Ref, refusal.Object)
	f.Next("See what keeps it from going. Once it has gone, create it again.", f.Describe(refusal.Object))
}

func tellNotOwned(f *Finding, r *facts.Release, refusal facts.Refusal) {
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

func tellMissingNamespace(f *Finding, r *facts.Release, refusal facts.Refusal) {
	namespace := refusal.Object
	create := f.Kubectl(namespace, "create", "namespace", namespace.Name)
	switch namespace.Name {
	case r.TargetNamespace:
		f.Say("%s deploys into namespace %s (spec.targetNamespace), which does not exist.", r.Ref, namespace.Name)
		f.Next("Create it. In a new release, spec.install.createNamespace has Helm do that.", create)
	case r.StorageNamespace:
		f.Say("%s keeps Helm's records in namespace %s (spec.storageNamespace), which does not exist.", r.Ref, namespace.Name)
		f.Next("Create it. spec.install.createNamespace makes only the targetNamespace.", create)
	default:
		f.Say("The chart of %s puts an object in namespace %s, which does not exist.", r.Ref, namespace.Name)
		f.Next("Create it. spec.install.createNamespace makes only the targetNamespace.", create)
	}
}

func tellRecordTooLarge(f *Finding, r *facts.Release, _ facts.Refusal) {
	f.About(r.Ref)
	f.Say("Helm's own record of %s is larger than the 1048576 bytes that a Secret may hold. It has the whole chart and its manifest, compressed.", r.Ref)
	f.Next("Make the chart smaller: list what it does not need in .helmignore, or move its CRDs or large files to a release of their own.", "")
}

func tellNotPermitted(f *Finding, r *facts.Release, refusal facts.Refusal) {
	account, chosenBy := refusal.Object, "the controller's own or default account"
	if r.Settings.ServiceAccount == account.Name {
		chosenBy = "spec.serviceAccountName"
	} else if controller := r.Controller.OrZero(); controller != nil && controller.DefaultAccount == account.Name {
		chosenBy = "the controller's --default-service-account, as spec.serviceAccountName is not set"
	} else if r.Kubeconfig != nil {
		chosenBy = "the user of its kubeconfig"
	}
	f.Say("%s acts as %s (%s), which", r.Ref, account.Full(), chosenBy)
	if refusal.Exists.IsAbsent() {
		f.Say("does not exist.")
		f.Saw(account, "", "does not exist")
		f.Next("Create it, or correct spec.serviceAccountName.", f.Kubectl(account, "create", "serviceaccount", account.Name))
	} else {
		f.Say("lacks a permission: %s", r.Failure.Message)
		if refusal.Exists.IsUnknown() {
			f.Next("Check that it exists.", f.Kubectl(account, "get", "serviceaccount", account.Name))
		}
	}
	f.Next("Bind it to a role that may manage Secrets, for Helm's records, and every kind in the chart. Now it may do this:",
		f.Kubectl(inTarget(r), "auth", "can-i", "--list", "--as", refusal.Detail))
}

func tellOverQuota(f *Finding, r *facts.Release, _ facts.Refusal) {
	f.Say("A quota refuses an object of %s: %s", r.Ref, r.Failure.Message)
	f.Next("Raise the quota, or ask for less. This shows what is used:", f.Kubectl(inTarget(r), "describe", "resourcequotas"))
}

func tellWebhook(f *Finding, r *facts.Release, refusal facts.Refusal) {
	service := refusal.Object
	configurations := f.Kubectl(everywhere(inTarget(r)), "get", "validatingwebhookconfigurations,mutatingwebhookconfigurations")
	f.Say("The API server cannot call webhook %s, and so refuses an object of %s.", refusal.Detail, r.Ref)
	switch {
	case refusal.OwnChart && r.Remediated.IsTrue():
		f.Reason("WebhookOfItsOwn")
		f.Say("The chart itself brings that webhook and %s. Flux uninstalls or rolls back each attempt before the webhook has started.", service)
		f.Edit("Have Flux retry in place, so that the next attempt finds the webhook running.", r,
			`{"spec":{"install":{"strategy":{"name":"RetryOnFailure","retryInterval":"30s"}},"upgrade":{"strategy":{"name":"RetryOnFailure","retryInterval":"30s"}}}}`)
	case refusal.Answers:
		f.Say("Its Pod was ready, so the fault is on the way to it: %s", r.Failure.Message)
		f.Next("Check the webhook's certificate and caBundle, and that the API server can reach its port.", configurations)
	case len(refusal.Pods) > 0:
		f.Say("%s has no ready Pod.", service.Full())
	case refusal.Exists.IsAbsent():
		f.Say("%s does not exist.", service.Full())
		f.Next("Install the webhook again. If it was removed on purpose, delete the configuration that it left behind.", configurations)
	default:
		f.Say("%s", r.Failure.Message)
		f.Next("Bring the webhook's Service back. Its configuration names it.", configurations)
	}
}

func tellStrategyLeftOver(f *Finding, _ *facts.Release, refusal facts.Refusal) {
	workload, strategy, patch := refusal.Object, "Recreate", recreate
	if workload.Kind == "StatefulSet" {
		strategy, patch = "OnDelete", `{"spec":{"updateStrategy":{"type":"OnDelete","rollingUpdate":null}}}`
	}
	f.Say("The chart switches %s to %s. The live object keeps the rollingUpdate block that Kubernetes filled in, and the two cannot go together.", workload, strategy)
	f.Saw(workload, "spec.strategy.rollingUpdate", refusal.Detail)
	f.Next("Make the switch on the live object, which removes rollingUpdate. No Pod restarts.", f.Patch(workload, patch))
}

func tellFieldConflict(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.Say("%s has set a field that the chart of %s sets too: %s", refusal.Detail, r.Ref, r.Failure.Message)
	f.Next("Stop one of the two from setting it.", "")
}

func tellForce(f *Finding, r *facts.Release, _ facts.Refusal) {
	f.Say("%s sets spec.upgrade.force, which Helm 4 cannot combine with server-side apply.", r.Ref)
	if r.Settings.ForcesReplacement {
		f.Saw(r.Ref, "spec.upgrade.force", "true")
	}
	f.Edit("Remove force.", r, `{"spec":{"upgrade":{"force":null}}}`)
}

func tellDrift(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.About(refusal.Object)
	f.Say("%s was changed outside Helm, and spec.driftDetection of %s cannot put it back: %s", refusal.Object, r.Ref.Name, r.Failure.Message)
	f.Next("Undo the change to the field that is named, or make the same change in the values. This shows who wrote what:",
		f.Kubectl(refusal.Object, "get", refusal.Object.Type(), refusal.Object.Name, "-o", "jsonpath={.metadata.managedFields[*].manager}"))
}

func tellRemote(f *Finding, r *facts.Release, _ facts.Refusal) {
	secret := cmp.Or(r.Kubeconfig.Ref, r.Ref)
	f.About(secret)
	f.Cause.Object = f.Subject
	f.Say("%s cannot use the cluster in %s: %s", r.Ref, secret, r.Failure.Message)
	f.Next(fmt.Sprintf("Check that the cluster is up. If it is, put a kubeconfig with its current address, CA and credentials in %s.", secret), "")
}
