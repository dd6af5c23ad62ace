package rules

import (
	"cmp"
	"strings"

	"cozy-diagnose/internal/facts"
)

// This file is for the refusals in which the chart and the cluster disagree on an API or a CRD.

func (f refusal) explainRemovedAPI() {
	r := f.r
	f.fails("the deployed revision holds a %s of %s, which is no longer served", f.APIKind, f.APIVersion)
	f.Say("Helm cannot compare that with the new chart, so no value helps.")
	record := "Helm's record"
	if r.Helm != nil && !r.Helm.Deployed.IsZero() {
		record += " " + r.Helm.Deployed.Name
		f.About(r.Helm.Deployed)
	}
	f.Advise("Rewrite %s with the mapkubeapis plugin, for release %s in namespace %s. "+
		"A custom kind needs a line in its --mapfile.", record, r.HelmName, r.StorageNamespace)
	f.Advise("Or, if it is a custom kind, install its CRD again until the upgrade is through.")
}

func (f refusal) explainMissingAPI() {
	f.fails("the cluster does not serve %s of %s", f.APIKind, f.APIVersion)
	switch {
	case f.Exists.IsPresent():
		f.Say("%s exists, without that version.", f.Object)
		if f.OwnChart {
			f.replaceCRDs()
		}
		f.Next("Use a chart that matches it, or upgrade the CRD. It serves these versions:",
			f.getField(f.Object, ".spec.versions[?(@.served==true)].name"))
	case f.IsBuiltIn():
		f.Advise("Use a version of the chart that is made for this version of Kubernetes.")
	default:
		if f.r.Settings.SkipsCRDs && !f.r.EverDeployed {
			f.Say("spec.install.crds is Skip, so the chart's own CRDs are not installed.")
			f.Edit("If the chart brings that CRD, let Flux create it.", f.r, `{"spec":{"install":{"crds":"Create"}}}`)
		}
		f.Advise("Install its CRD, and name the release that does so in spec.dependsOn. Or turn that object off in the values.")
	}
}

func (f refusal) explainOutdatedCRD() {
	definition := cmp.Or(f.Object.Name, "of "+f.APIKind)
	f.fails("the CRD %s has no field %s, which the chart sets", definition, f.Detail)
	if (f.OwnChart || f.Object.IsZero()) && f.replaceCRDs() {
		return
	}
	f.Advise("Upgrade whatever installs that CRD first. If that is a chart's crds folder, its release needs spec.upgrade.crds: CreateReplace.")
}

// replaceCRDs reports whether the release's upgrades leave its CRDs as they are.
func (f refusal) replaceCRDs() bool {
	if f.r.Settings.UpgradesCRDs == "CreateReplace" || !f.r.EverDeployed {
		return false
	}
	f.Say("An upgrade leaves a chart's CRDs as they are, unless spec.upgrade.crds is CreateReplace.")
	f.Edit("If the chart brings that CRD, let Flux replace it.", f.r, `{"spec":{"upgrade":{"crds":"CreateReplace"}}}`)
	return true
}

// getField prints one field of an object. Unlike a description, that cannot show a release's values.
func (f *Finding) getField(ref facts.Ref, path string) string {
	kind := strings.Replace(ref.Type(), "customresourcedefinition.apiextensions.k8s.io", "crd", 1)
	return f.Kubectl(ref, "get", kind, ref.Name, "-o", "jsonpath={"+path+"}")
}
