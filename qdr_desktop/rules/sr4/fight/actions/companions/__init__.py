"""The actions and commands of summoners, spirits and vehicles."""
