//go:build flux

package flux_test

// The files of testdata that charts are made of.
const (
	deployment     = "templates/deployment.yaml"
	statefulSet    = "templates/statefulset.yaml"
	service        = "templates/service.yaml"
	settings       = "templates/settings.yaml"
	seedJob        = "templates/seed-job.yaml"
	migrationHook  = "templates/migration-hook.yaml"
	keyHook        = "templates/key-hook.yaml"
	farewellHook   = "templates/farewell-hook.yaml"
	shutter        = "templates/shutter.yaml"
	dependentChild = "templates/dependent-child.yaml"
	oldShutterCRD  = "crds/shutter-old.yaml"
	newShutterCRD  = "crds/shutter-new.yaml"
)
