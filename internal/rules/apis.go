package rules

import (
	"cmp"
	"fmt"

	"cozy-diagnose/internal/facts"
)

// These tell the refusals in which the chart and the cluster disagree on an API or a CRD.

func explainRemovedAPI(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("the deployed revision holds a %s of %s, which is no longer served", refusal.APIKind, refusal.APIVersion)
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

func explainMissingAPI(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("the cluster does not serve %s of %s", refusal.APIKind, refusal.APIVersion)
	f.Say("The chart of %s has a %s of %s, which the cluster does not serve.", r.Ref, refusal.APIKind, refusal.APIVersion)
	switch {
	case refusal.Exists.IsPresent():
		f.Say("%s exists, without that version.", refusal.Object)
		if refusal.OwnChart {
			replaceCRDs(f, r)
		}
		f.Next("Use a chart that matches it, or upgrade the CRD. It serves these versions:",
			f.Kubectl(refusal.Object, "get", "crd", refusal.Object.Name, "-o", "jsonpath={.spec.versions[?(@.served==true)].name}"))
	case refusal.IsBuiltIn():
		f.Next("Use a version of the chart that is made for this version of Kubernetes.", "")
	default:
		if r.Settings.SkipsCRDs && !r.EverDeployed {
			f.Say("spec.install.crds is Skip, so the chart's own CRDs are not installed.")
			f.Edit("If the chart brings that CRD, let Flux create it.", r, `{"spec":{"install":{"crds":"Create"}}}`)
		}
		f.Next("Install its CRD, and name the release that does so in spec.dependsOn. Or turn that object off in the values.", "")
	}
}

func explainNotEstablished(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s is not established", refusal.Object)
	f.Say("%s needs %s, which is %s.", r.Ref, refusal.Object, facts.Explain("not established", refusal.Detail))
	f.Next("If another CRD of its group has one of its names, change that name in either. Deleting a CRD deletes all its objects.",
		f.Kubectl(refusal.Object, "get", "crd", refusal.Object.Name, "-o", "jsonpath={.status.conditions}"))
}

func explainOutdatedCRD(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("the CRD of %s has no field %s", refusal.APIKind, refusal.Detail)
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

func explainAgainstSchema(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.Say("%s refuses a %s of %s: %s", cmp.Or(refusal.Object.Name, "Its CRD"), refusal.APIKind, r.Ref, r.Failure.Message)
	if refusal.OwnChart {
		replaceCRDs(f, r)
	}
	f.Next("Give the field a value that the CRD allows, or upgrade the CRD if it is older than the chart.", "")
}

func explainVersionStillStored(f *Finding, r *facts.Release, refusal facts.Refusal) {
	f.inShort("%s may still have objects stored in a version that the chart drops", refusal.Object)
	f.Say("The chart of %s drops a version from %s, whose status.storedVersions still lists it.", r.Ref, refusal.Object)
	f.Next("See which versions are stored.", f.Kubectl(refusal.Object, "get", "crd", refusal.Object.Name, "-o", "jsonpath={.status.storedVersions}"))
	f.Next("Upgrade to a chart that has both versions, and rewrite every object in the new one. Only then take the old one out of status.storedVersions.", "")
}
