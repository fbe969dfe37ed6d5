package cli

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// choice is a flag that takes one of a few words or, with many, a list of them.
type choice struct {
	one     *string
	many    *[]string
	allowed []string
}

func (c choice) Type() string { return "WORD" }

func (c choice) String() string {
	if c.one != nil {
		return *c.one
	}
	return strings.Join(*c.many, ",")
}

func (c choice) Set(typed string) error {
	words := []string{typed}
	if c.many != nil {
		words = strings.FieldsFunc(typed, func(r rune) bool { return r == ',' || r <= ' ' })
	}
	for _, word := range words {
		if word = strings.ToLower(word); !slices.Contains(c.allowed, word) {
			return fmt.Errorf("%q is not one of %s", word, strings.Join(c.allowed, ", "))
		}
		if c.many != nil {
			*c.many = append(*c.many, word)
		} else {
			*c.one = word
		}
	}
	return nil
}

func (c choice) register(command *cobra.Command, flags *pflag.FlagSet, name, usage string) {
	flags.Var(c, name, usage+" "+strings.Join(c.allowed, ", "))
	_ = command.RegisterFlagCompletionFunc(name, cobra.FixedCompletions(c.allowed, cobra.ShellCompDirectiveNoFileComp))
}

func addChoice(command *cobra.Command, value *string, name, usage string, allowed []string) {
	choice{one: value, allowed: allowed}.register(command, command.Flags(), name, usage)
}

func addChoices(command *cobra.Command, values *[]string, name, usage string, allowed []string) {
	choice{many: values, allowed: allowed}.register(command, command.Flags(), name, usage+" any `LIST` of")
}

// count is a flag that takes a number from 1 to a limit.
type count struct {
	value *int
	most  int
}

func (c count) Type() string { return "N" }

func (c count) String() string { return strconv.Itoa(*c.value) }

func (c count) Set(typed string) error {
	number, err := strconv.Atoi(strings.TrimSpace(typed))
	if err != nil || number < 1 || number > c.most {
		return fmt.Errorf("it takes a whole number from 1 to %d", c.most)
	}
	*c.value = number
	return nil
}

func addCount(command *cobra.Command, value *int, name string, initial, most int, usage string) {
	*value = initial
	command.Flags().Var(count{value, most}, name, usage)
}
