import pytest


@pytest.fixture(scope="module")
def client(tmp_path_factory):
    """A Dask cluster of two worker processes."""
    from distributed import Client, LocalCluster

    # Even without a dashboard, the scheduler serves HTTP, by default on every interface.
    with (
        LocalCluster(
            n_workers=2,
            threads_per_worker=1,
            processes=True,
            host="127.0.0.1",
            dashboard_address=None,
            scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
            worker_dashboard_address=None,
            local_directory=str(tmp_path_factory.mktemp("dask")),
        ) as cluster,
        Client(cluster, set_as_default=False) as client,
    ):
        yield client
