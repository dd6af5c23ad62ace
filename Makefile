BINARY := bin/kubectl-cozy_diagnose
FUZZTIME ?= 30s

.PHONY: build demo lab test test-quick test-race test-flux test-deadlock test-monitoring lint docs bench fuzz snapshot

build:
	CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o $(BINARY) ./cmd/kubectl-cozy_diagnose

demo: build
	@$(BINARY) demo

# Finds or installs etcd, kube-apiserver, kube-controller-manager and kubectl.
lab:
	@go run ./internal/lab/cmd/labtools

# One package at a time, since each lab starts two API servers. Results are not cached, since tests build the binary.
test: lab
	go test -p 1 -count=1 -timeout 30m ./...

# Every test that needs no server. The slow properties are checked on a tenth of the scenarios.
test-quick:
	go test -short $$(go list ./... | grep -Ev '/internal/(e2e/.*|lab)$$')

# The code that shares state between goroutines, under the race detector. It needs a C compiler.
test-race: lab
	go test -race -p 1 -count=1 -timeout 30m ./internal/source/live ./internal/read/... ./internal/e2e/access ./internal/e2e/fix

# Against the real Flux. Its controllers are built first, outside the tests' timeout. The tests mostly wait, so all run at once.
test-flux: lab
	@for tool in flux source-controller helm-controller; do .ci/tool $$tool >/dev/null || exit; done
	go test -tags flux -parallel 32 -count=1 -timeout 20m ./internal/e2e/flux

# The deadlock and its look-alikes, under the real Helm 4 and Cluster API. Cluster API's webhooks listen on every
# interface, so the tests run with only loopback, and all that they need is fetched first.
test-deadlock: lab
	@for tool in flux source-controller helm-controller cluster-api kubeadm-bootstrap; do .ci/tool $$tool >/dev/null || exit; done
	go mod download
	go test -tags deadlock -exec '$(CURDIR)/.ci/loopback-only' -parallel 3 -count=1 -timeout 20m \
		$(TESTFLAGS) ./internal/e2e/deadlock

# The exporter's alerts in a real Prometheus, and its chart in a real helm.
test-monitoring: lab
	go test -tags monitoring -count=1 -timeout 20m ./internal/e2e/monitoring

# Each checkout has its own cache. Entries hold absolute paths, so a shared one reports on the files of another checkout.
lint:
	go vet -tags flux,deadlock,monitoring ./...
	tool=$$(.ci/tool golangci-lint) && GOLANGCI_LINT_CACHE='$(CURDIR)/.cache/golangci-lint' "$$tool" run ./...

# Rewrites the generated files: the findings page, the README's table, the schema, the picture, the demo's incident and the role.
docs:
	COZY_UPDATE=1 go test -p 1 -count=1 -run 'IsCurrent$$' ./internal/demo ./internal/inspect ./internal/render ./internal/source

bench: lab
	go run ./internal/lab/cmd/bench

fuzz:
	go test ./internal/helm -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	go test ./internal/helm -run '^$$' -fuzz FuzzParseManifest -fuzztime $(FUZZTIME)
	go test ./internal/talos -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME)
	go test ./internal/source/saved -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME)
	go test ./internal/source/saved -run '^$$' -fuzz FuzzArchive -fuzztime $(FUZZTIME)

snapshot:
	tool=$$(.ci/tool goreleaser) && "$$tool" release --snapshot --clean $$(docker info >/dev/null 2>&1 || echo --skip=docker)
