# The build context is a folder with the plugin, built for Linux without cgo.
FROM scratch
COPY kubectl-cozy_diagnose /
USER 65532:65532
ENTRYPOINT ["/kubectl-cozy_diagnose"]
