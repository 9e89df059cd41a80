using System;
using System.Runtime.InteropServices;

namespace Gesso.Native
{
    internal static unsafe partial class Api
    {
#if UNITY_IOS && !UNITY_EDITOR
        const string Library = "__Internal";
#else
        const string Library = "gesso_c";
#endif

        public static string Text(byte* utf8) => Marshal.PtrToStringUTF8((IntPtr)utf8);

        public static void Check(int result)
        {
            if (result != GESSO_OK)
                throw new InvalidOperationException("Gesso: " + Text(gesso_result_text(result)));
        }
    }

    /// <summary>Owns a native object, and frees it at a domain reload if nothing did earlier.</summary>
    internal sealed class Handle : SafeHandle
    {
        readonly Action<IntPtr> destroy;

        public Handle(IntPtr pointer, Action<IntPtr> destroy) : base(IntPtr.Zero, true)
        {
            SetHandle(pointer);
            this.destroy = destroy;
        }

        /// <summary>Zero once disposed, which the library refuses.</summary>
        public IntPtr Pointer => IsClosed ? IntPtr.Zero : handle;

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            destroy(handle);
            return true;
        }
    }
}
