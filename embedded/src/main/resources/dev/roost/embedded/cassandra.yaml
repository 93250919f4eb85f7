# What every embedded node shares. Addresses, ports and tokens are added at each start.
cluster_name: roost
partitioner: org.apache.cassandra.dht.Murmur3Partitioner
endpoint_snitch: SimpleSnitch
auto_bootstrap: false
start_native_transport: false # CassandraNode opens the port
storage_compatibility_mode: NONE

authenticator: PasswordAuthenticator
auth_read_consistency_level: LOCAL_ONE

# The default, periodic, loses acknowledged writes in a crash.
commitlog_sync: batch
# The default leaves a process that serves nothing. One that exits is started again.
commit_failure_policy: die
disk_failure_policy: die
paxos_variant: v2
# A query has to pass the items that were deleted before the ones it wants.
tombstone_failure_threshold: 1000000

# Segments are replayed after a crash, so this bounds the time of recovery.
commitlog_total_space: 128MiB
commitlog_segment_size: 16MiB
memtable:
  configurations:
    default:
      class_name: TrieMemtable
memtable_allocation_type: offheap_objects
memtable_heap_space: 192MiB
memtable_offheap_space: 192MiB
# With one writer a memtable is flushed at half of that space, not a third, which leaves less to compact.
memtable_flush_writers: 1
sstable:
  selected_format: bti
disk_access_mode: standard
key_cache_size: 0MiB
counter_cache_size: 0MiB
networking_cache_size: 32MiB
concurrent_reads: 16
concurrent_writes: 32
concurrent_counter_writes: 2
concurrent_materialized_view_writes: 2
concurrent_compactors: 1
auto_snapshot: false

# Bulk writes are unlogged batches over many partitions, on purpose.
batch_size_warn_threshold: 50KiB
unlogged_batch_across_partitions_warn_threshold: 10000
