package provider

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestADatastoreIsDownWithoutEnoughMembers(t *testing.T) {
	store := func(driver, status string) string {
		return "{apiVersion: kamaji.clastix.io/v1alpha1, kind: DataStore, metadata: {name: main}, " +
			"spec: {driver: " + driver + ", endpoints: ['db.a.svc:2379']}, status: {" + status + "}}"
	}
	member := func(name, status string) string { return object("v1", "Pod", name, "labels: {app: db}", status) }
	etcd, service := store("etcd", ""), object("v1", "Service", "db", "", "spec: {selector: {app: db}}")
	up, alsoUp, down := member("db-0", readyPod), member("db-1", readyPod), member("db-2", unpulledPod)
	unready := store("etcd", "conditions: [{type: Ready, status: 'False', message: no leader}]")
	for name, c := range map[string]struct {
		objects []string
		want    string
		isDown  bool
	}{
		"absent":            {nil, `DataStore main, in which .* does not exist.*get datastore`, false},
		"no Service":        {[]string{etcd}, `Its etcd, behind DataStore main, has no running member.*its operator`, true},
		"a majority":        {[]string{etcd, service, up, alsoUp, down}, `^fine`, false},
		"no majority":       {[]string{etcd, service, up, down}, `^Service > Pod`, true},
		"needs no majority": {[]string{store("MySQL", ""), service, up, down}, `^fine`, false},
		"says so itself":    {[]string{unready, service, up}, `its etcd, is not ready: no leader.*describe datastore`, false},
	} {
		got := readerOf(t, c.objects...).checkDatastore("main")
		assert.Regexp(t, c.want, wordsOf(got), name)
		assert.Equal(t, c.isDown, got.IsDown(), name)
	}
}
