version: 2
project_name: cozy-diagnose

env:
  # The repository that the image is pushed to. The default can never resolve.
  - 'IMAGE={{ envOrDefault "IMAGE" "unpublished.invalid/cozy-diagnose" }}'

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
      - deploy
      - src: cmd/kubectl-cozy_diagnose/kubectl_complete-cozy_diagnose
        strip_parent: true
        info:
          mode: 0o755

dockers:
  - goarch: amd64
    use: buildx
    build_flag_templates: [--platform=linux/amd64]
    image_templates: ['{{ .Env.IMAGE }}:v{{ .Version }}-amd64']
  - goarch: arm64
    use: buildx
    build_flag_templates: [--platform=linux/arm64]
    image_templates: ['{{ .Env.IMAGE }}:v{{ .Version }}-arm64']

docker_manifests:
  - name_template: '{{ .Env.IMAGE }}:v{{ .Version }}'
    image_templates: ['{{ .Env.IMAGE }}:v{{ .Version }}-amd64', '{{ .Env.IMAGE }}:v{{ .Version }}-arm64']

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
    caveats: |
      For Tab completion, put an executable named kubectl_complete-cozy_diagnose on your PATH:
        ln -s "${KREW_ROOT:-$HOME/.krew}/bin/kubectl-cozy_diagnose" "${KREW_ROOT:-$HOME/.krew}/bin/kubectl_complete-cozy_diagnose"

release:
  disable: true
