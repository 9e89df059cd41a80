using System;

namespace Gesso.Native
{
    /// <summary>A list whose array can be pinned for a native call.</summary>
    internal sealed class Buffer<T> where T : unmanaged
    {
        public T[] Items = new T[8];
        public uint Count;

        /// <summary>Appends room for this many items, and returns the index of the first.</summary>
        public uint Extend(int count)
        {
            uint first = Count;
            Count += (uint)count;
            if (Count > Items.Length)
                Array.Resize(ref Items, 2 * (int)Count);
            return first;
        }

        public uint Add(in T item)
        {
            uint index = Extend(1);
            Items[index] = item;
            return index;
        }
    }
}
