package report

import "cozy-diagnose/internal/scrub"

// longestText is generous for a real explanation, and far below what a controller can put in a message.
const longestText = 700

// Sanitize makes a report safe to print. It masks before it cuts, so no part of a secret survives.
// scrubberOf gives the scrubber for each release, by its position.
func (r *Report) Sanitize(scrubber *scrub.Scrubber, scrubberOf func(at int) *scrub.Scrubber) {
	s := sanitizer{clean: scrubber.Text}
	s.names(&r.Context)
	s.texts(r.Notes)
	s.unread(r.Unread)
	for at := range r.Releases {
		r.Releases[at].Sanitize(scrubberOf(at))
	}
}

// Sanitize makes one release safe to print. The names of its objects stay whole in its sentences too.
func (r *Release) Sanitize(scrubber *scrub.Scrubber) {
	sanitizer{meet: scrubber.Keep}.release(r)
	sanitizer{clean: scrubber.Text}.release(r)
}

// sanitizer walks every string of a report. Either function may be nil.
type sanitizer struct {
	// meet is given the names of each object.
	meet  func(names ...string)
	clean func(text string) string
}

func (s sanitizer) text(texts ...*string) {
	for _, text := range texts {
		if *text != "" && s.clean != nil {
			*text = scrub.Clip(s.clean(*text), longestText)
		}
	}
}

func (s sanitizer) texts(texts []string) {
	for i := range texts {
		s.text(&texts[i])
	}
}

// names are neither masked nor cut, since scripts and commands need them whole.
func (sanitizer) names(names ...*string) {
	for _, name := range names {
		*name = scrub.Plain(*name)
	}
}

func (s sanitizer) object(object *Object) {
	s.names(&object.Kind, &object.Namespace, &object.Name, &object.Qualifier)
	if s.meet != nil {
		s.meet(object.Kind, object.Namespace, object.Name, object.Qualifier)
	}
}

func (s sanitizer) evidence(evidence *Evidence) {
	s.object(&evidence.Object)
	s.text(&evidence.Field, &evidence.Observed)
}

func (s sanitizer) unread(unread []Unread) {
	for i := range unread {
		s.text(&unread[i].What, &unread[i].Reason)
	}
}

func (s sanitizer) release(release *Release) {
	s.names(&release.Kind, &release.Namespace, &release.Name, &release.Fix.Undo)
	s.text(&release.Summary, &release.ChartVersion, &release.Fix.Reason)
	for i := range release.Consequences {
		s.object(&release.Consequences[i].Object)
		s.text(&release.Consequences[i].Observed)
	}
	s.texts(release.Hints)
	s.texts(release.NotChecked)
	s.unread(release.Unread)
	for i := range release.Findings {
		s.finding(&release.Findings[i])
	}
	for i := range release.Cycle {
		edge := &release.Cycle[i]
		s.object(&edge.From)
		s.object(&edge.To)
		s.text(&edge.Because)
		s.evidence(&edge.Evidence)
	}
	for i := range release.Awaiting {
		s.text(&release.Awaiting[i].What)
	}
	if release.WaitsOn != nil {
		s.object(release.WaitsOn)
	}
	if release.Tenant != nil {
		s.tenant(release.Tenant)
	}
}

func (s sanitizer) finding(finding *Finding) {
	s.text(&finding.Summary)
	s.object(&finding.Subject)
	s.object(&finding.Cause.Object)
	s.text(&finding.Cause.Reason, &finding.Cause.Message)
	for i := range finding.Evidence {
		s.evidence(&finding.Evidence[i])
	}
	for i := range finding.NextSteps {
		s.text(&finding.NextSteps[i].Description)
		s.names(&finding.NextSteps[i].Command)
	}
}

func (s sanitizer) tenant(tenant *Tenant) {
	s.names(&tenant.Cluster)
	for i := range tenant.Members {
		s.names(&tenant.Members[i])
	}
	for i := range tenant.Links {
		s.text(&tenant.Links[i].Detail)
	}
	if tenant.Access != nil {
		s.text(&tenant.Access.Address)
	}
	s.texts(tenant.NotChecked)
}
