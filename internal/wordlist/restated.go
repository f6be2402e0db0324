package wordlist

import "cmp"

// Restated returns the options for reading an edited file as it was read up to a position, but for what is stated now.
// Format 1 recorded the layout and not the options, so what a user must have chosen then is taken from that.
func Restated(at Position, now Options) Options {
	earlier, l := at.Stated, at.Layout
	if earlier == (Options{}) {
		earlier.Text = l.Format == formatText
		if l.LanguageChosen {
			earlier.Language = l.LanguageID
		}
	}
	restated := overlay(earlier, now)
	restated.Profile = now.Profile
	return restated
}

// Name returns the name of a layout's format.
func Name(l Layout) string {
	if l.Document == "" && l.Format == formatList {
		return listFormat(l.Spacing)
	}
	return cmp.Or(l.Document, l.Format)
}
