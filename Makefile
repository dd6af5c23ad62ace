BINARY := bin/kubectl-cozy_diagnose
FUZZTIME ?= 30s

.PHONY: build demo lab test lint docs bench fuzz snapshot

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

lint:
	go vet ./...
	tool=$$(.ci/tool golangci-lint) && "$$tool" run ./...

# Rewrites the generated files: the findings page, the schema, the picture, the demo's incident and the role.
docs:
	COZY_UPDATE=1 go test -p 1 -count=1 -run 'IsCurrent$$' ./internal/demo ./internal/inspect ./internal/render ./internal/source

bench: lab
	go run ./internal/lab/cmd/bench

fuzz:
	go test ./internal/helm -run '^$$' -fuzz FuzzDecode -fuzztime $(FUZZTIME)
	go test ./internal/helm -run '^$$' -fuzz FuzzParseManifest -fuzztime $(FUZZTIME)
	go test ./internal/talos -run '^$$' -fuzz FuzzParse -fuzztime $(FUZZTIME)
	go test ./internal/source/saved -run '^$$' -fuzz Fuzz -fuzztime $(FUZZTIME)

snapshot:
	tool=$$(.ci/tool goreleaser) && "$$tool" release --snapshot --clean
