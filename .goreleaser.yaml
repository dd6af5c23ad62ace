version: 2
project_name: cozy-diagnose

builds:
  - main: ./cmd/kubectl-cozy_diagnose
    binary: kubectl-cozy_diagnose
    env: [CGO_ENABLED=0]
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    flags: [-trimpath]
    ldflags: ["-s -w -X cozy-diagnose/internal/cli.releaseVersion=v{{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"

archives:
  - name_template: "{{ .ProjectName }}_{{ .Os }}_{{ .Arch }}"
    formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    files:
      - README.md
      - docs
      - src: cmd/kubectl-cozy_diagnose/kubectl_complete-cozy_diagnose
        strip_parent: true
        info:
          mode: 0o755

checksum:
  name_template: checksums.txt

krews:
  - name: cozy-diagnose
    # RELEASE_URL is the folder that the archives are published in. The default can never resolve.
    url_template: '{{ envOrDefault "RELEASE_URL" "https://unpublished.invalid" }}/{{ .ArtifactName }}'
    skip_upload: true
    repository:
      owner: unpublished
      name: krew-index
    short_description: Find why a Cozystack cluster or HelmRelease is stuck
    description: |
      Names the root cause when a Cozystack tenant cluster's workers do not join
      or a Flux HelmRelease is stuck, says why it will not heal, and what to do.
      With --fix it creates a tenant's missing bootstrap-token Secret.

release:
  disable: true
