import streamlit as st

st.header("learn")
