//! Where a newcomer's commands run: the host, a sandbox or a container.
