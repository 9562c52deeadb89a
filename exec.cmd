@rem npm scripts start with "exec" so that no shell stands between npm and its signals. Windows has no exec.
@%*
