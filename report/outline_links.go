package report

// staleLinks are the links that are not unchanged, by how much this diff has to do with it.
type staleLinks struct {
	// leading links had their own code or their entry changed, and nearby ones
	// only something else in their file. The others were stale already.
	leading, nearby []KnowledgeLink
	earlier         int
}

func (r *Report) staleLinks() (links staleLinks) {
	changed := map[string]bool{}
	for _, link := range r.Knowledge {
		changed[link.Entry] = false
	}
	for _, f := range r.Files {
		if _, isEntry := changed[f.Path]; isEntry {
			changed[f.Path] = true
		}
	}
	for _, link := range r.Knowledge {
		switch {
		case link.Status == LinkUnchanged:
		case !link.InDiff:
			links.earlier++
		case link.SymbolInDiff || changed[link.Entry] && link.Reason != "file_changed":
			links.leading = append(links.leading, link)
		default:
			links.nearby = append(links.nearby, link)
		}
	}
	return links
}

func (l staleLinks) entriesToReview() int {
	entries := map[string]bool{}
	for _, link := range l.leading {
		entries[link.Entry] = true
	}
	return len(entries)
}

func (l staleLinks) earlierBlocks() []block {
	if l.earlier == 0 {
		return nil
	}
	text := countAs(l.earlier, "knowledge link was", "knowledge links were") + " stale before this change: see "
	return []block{{lead: phrase{aside(text), code("diffwake kb check")}}}
}

var linkReasons = map[string]string{
	"symbol_changed":  ", which changed.",
	"file_changed":    ", whose file changed elsewhere.",
	"symbol_missing":  ", which is gone.",
	"never_reviewed":  " and has never been confirmed.",
	"file_missing":    ", whose file is gone.",
	"file_unreadable": ", whose file could not be read.",
}

func linkBlocks(links []KnowledgeLink, lim limits) (blocks []block) {
	for _, link := range first(links, lim.list) {
		reason, known := linkReasons[link.Reason]
		if !known {
			reason = "."
		}
		b := block{lead: phrase{prose(link.Title), words(" ("), location(link.Entry, 0), words(") describes "), code(link.Symbol), words(reason)}}
		if link.Suggestion != "" {
			b.lead = append(b.lead, words(" It may now be "), code(link.Suggestion), words("."))
		}
		if link.Command != "" && len(link.Command) <= lim.commandBytes {
			b.lead, b.commands = append(b.lead, words(" After reading it:")), []string{link.Command}
		}
		blocks = append(blocks, b)
	}
	if len(links) > len(blocks) {
		blocks = append(blocks, block{lead: more(len(blocks), len(links))})
	}
	return blocks
}
