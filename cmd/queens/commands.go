package main

import "github.com/spf13/cobra"

// commands returns the commands in the order of the help.
func (a *app) commands() []*cobra.Command {
	return []*cobra.Command{
		a.compareCommand().Command, a.solveCommand(), a.countCommand().Command, a.encodeCommand(), a.decodeCommand(), a.auditCommand(),
		a.checkCommand(), a.shrinkCommand(), a.certifyCommand(), a.generateCommand(), a.reportCommand(), a.submitCommand(), a.listCommand(),
	}
}
