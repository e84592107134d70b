from monitor.config.editing import written_list


def written_feeds(path):
    return written_list(path, ["feeds"])
