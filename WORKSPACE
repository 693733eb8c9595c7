workspace(name = "graft")

load("//tools/build:repositories.bzl", "graft_dependencies", "offline_stand_ins")

offline_stand_ins()

graft_dependencies()
