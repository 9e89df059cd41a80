using System;
using Gesso.Native;
using UnityEngine;
using static Gesso.Native.Api;

namespace Gesso
{
    /// <summary>Where something is brought to in a viewport. Nearest moves as little as shows all of it.</summary>
    public enum ScrollAlign
    {
        Start = GESSO_SCROLL_ALIGN_START,
        Center = GESSO_SCROLL_ALIGN_CENTER,
        End = GESSO_SCROLL_ALIGN_END,
        Nearest = GESSO_SCROLL_ALIGN_NEAREST,
    }

    [Serializable]
    public sealed class ScrollFeel
    {
        [Tooltip("Content that is let go coasts on.")]
        public bool inertia = true;
        [Tooltip("Content can be pulled past its ends, and springs back.")]
        public bool elastic = true;
        [Tooltip("With snapping, a fling goes no further than the next row.")]
        public bool paging;
        public bool smoothWheel = true;
        [Tooltip("Units for one step of the wheel.")]
        public float wheelStep = 60;
        [Tooltip("A fling goes its speed divided by this."), Min(0.01f)]
        public float friction = 2;
        [Tooltip("A glide is nine tenths done after 4 / stiffness seconds."), Min(0.01f)]
        public float stiffness = 18;

        /// <summary>What a native scroller takes when it is made, in a form that can be compared.</summary>
        internal (bool, bool, bool, bool, float, float) Settings =>
            (inertia, elastic, paging, smoothWheel, friction, stiffness);

        internal gesso_scroll_feel ToNative() => new gesso_scroll_feel
        {
            inertia = Convert.ToByte(inertia),
            elastic = Convert.ToByte(elastic),
            paging = Convert.ToByte(paging),
            wheel = (byte)(smoothWheel ? GESSO_PACE_SMOOTH : GESSO_PACE_INSTANT),
            friction = friction,
            stiffness = stiffness,
        };
    }
}
